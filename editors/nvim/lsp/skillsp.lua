-- BEGIN generated from the runtimes by `go test ./editors -update`
local filetypes = { 'markdown', 'yaml', 'json', 'jsonc', 'toml' }
local settings_files = { 'opencode.json', 'opencode.jsonc', 'openclaw.json' }
local settings_folders = { '.sid-code', '.claude', '.codex', '.gemini', 'copilot', '.copilot' }
local other_settings_files = { 'config.toml' }
local manifests = { 'plugin.json', 'marketplace.json', 'gemini-extension.json' }
local plugin_marks = { '.claude-plugin', '.codex-plugin', '.cursor-plugin', '.plugin', '.github/plugin', 'gemini-extension.json' }
local prompt_folders = { '.sid-code/commands', '.claude/commands', '.claude/agents' }
local script_folders = { '.sid-code', '.claude' }
-- END generated

local script_filetypes = { 'python', 'sh', 'bash', 'zsh', 'javascript', 'typescript' }
local skill_folders = { skill = true, skills = true }

local function is_plugin(dir)
  return vim.iter(plugin_marks):any(function(mark) return vim.uv.fs_stat(dir .. '/' .. mark) ~= nil end)
end

local function has_skill(dir)
  return vim.uv.fs_stat(dir .. '/SKILL.md') or vim.uv.fs_stat(dir .. '/skill.md')
    or vim.uv.fs_stat(dir .. '/../index.json') and vim.uv.fs_stat(dir .. '/' .. vim.fs.basename(dir) .. '.md')
end

local function is_catalog(dir)
  return vim.iter(vim.fs.dir(dir)):any(function(name) return has_skill(dir .. '/' .. name) end)
end

local function is_settings(name, parent)
  if vim.list_contains(settings_files, name) then
    return true
  end
  return vim.list_contains(settings_folders, parent) and (name:match('settings.*%.json$') or vim.list_contains(other_settings_files, name))
end

local function is_command_or_subagent(path)
  return path:match('%.md$') and vim.iter(prompt_folders):any(function(folder) return path:find('/' .. folder .. '/', 1, true) ~= nil end)
end

-- A skill, a file that one bundles, a flat skill, settings that affect skills, a part of a plugin, or evals.
local function concerns_skills(path)
  local name = vim.fs.basename(path)
  local parent = vim.fs.basename(vim.fs.dirname(path))
  if name:lower() == 'skill.md' or name == '.skillsp.yaml' or skill_folders[parent] then
    return true
  end
  if is_settings(name, parent) or vim.list_contains(manifests, name) or is_command_or_subagent(path) then
    return true
  end
  if name == 'case.yaml' or path:match('/evals/.*%.json$') or path:match('/evals/.*%.md$') then
    return true
  end
  if name == 'index.json' then
    return is_catalog(vim.fs.dirname(path))
  end
  for dir in vim.fs.parents(path) do
    -- A manifest may put subagents, commands and hooks in any folder.
    local may_be_part = name:match('%.md$') or path:sub(#dir + 1):match('hooks.*%.json$')
    if has_skill(dir) or may_be_part and is_plugin(dir) then
      return true
    end
    if vim.uv.fs_stat(dir .. '/.git') then
      break
    end
  end
  return false
end

-- A script of a skill, of a plugin, or of a project's commands and hooks.
local function is_wanted_script(path)
  for dir in vim.fs.parents(path) do
    if has_skill(dir) or is_plugin(dir) or vim.list_contains(script_folders, vim.fs.basename(dir)) then
      return true
    end
    if vim.uv.fs_stat(dir .. '/.git') then
      break
    end
  end
  return false
end

return {
  cmd = { 'skillsp', 'serve' },
  filetypes = vim.list_extend(filetypes, script_filetypes),
  capabilities = { experimental = { skillsp = vim.empty_dict() } }, -- asks for skillsp/didChange
  commands = {
    ['skillsp.explain'] = function() require('skillsp').explain() end,
    ['skillsp.match'] = function(command) require('skillsp').match(command.arguments[1].request) end,
  },
  handlers = {
    ['workspace/applyEdit'] = function(...) return require('skillsp.preview').apply_edit(...) end,
    ['skillsp/didChange'] = function() require('skillsp.server').changed() end,
  },
  on_exit = vim.schedule_wrap(function(_, _, id) require('skillsp.server').exited(id) end),
  root_dir = function(buf, on_dir)
    local path = vim.fs.normalize(vim.api.nvim_buf_get_name(buf), { expand_env = false })
    local is_script = vim.list_contains(script_filetypes, vim.bo[buf].filetype)
    local is_wanted = is_script and is_wanted_script or concerns_skills
    if path == '' or not is_wanted(path) then
      return
    end
    -- Outside git, a file joins a server that a command has started above it. Otherwise the server chooses the launch folder.
    local server = require('skillsp.server')
    local root = server.git_root(vim.fs.dirname(path)) or (server.around(path) or {}).root_dir
    if is_script then
      vim.schedule(function() require('skillsp.scripts').follow(buf, root) end)
    else
      on_dir(root)
    end
  end,
}
