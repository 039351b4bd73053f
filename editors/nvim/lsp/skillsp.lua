local skill_folders = { skill = true, skills = true }
local runtime_folders = { ['.sid-code'] = true, ['.claude'] = true, ['.codex'] = true, ['.gemini'] = true, ['.copilot'] = true, copilot = true }
local manifests = { ['plugin.json'] = true, ['marketplace.json'] = true, ['gemini-extension.json'] = true }
local plugin_marks = { '.claude-plugin', '.codex-plugin', '.plugin', '.github/plugin', 'gemini-extension.json' }

local function is_plugin(dir)
  return vim.iter(plugin_marks):any(function(mark) return vim.uv.fs_stat(dir .. '/' .. mark) ~= nil end)
end

local function holds_skill(dir)
  return vim.uv.fs_stat(dir .. '/SKILL.md') or vim.uv.fs_stat(dir .. '/skill.md')
    or vim.uv.fs_stat(dir .. '/../index.json') and vim.uv.fs_stat(dir .. '/' .. vim.fs.basename(dir) .. '.md')
end

local function is_catalog(dir)
  return vim.iter(vim.fs.dir(dir)):any(function(name) return holds_skill(dir .. '/' .. name) end)
end

-- A skill, a file that one bundles, a flat skill, settings that bear on skills, or a part of a plugin.
local function concerns_skills(path)
  local name = vim.fs.basename(path)
  if name:lower() == 'skill.md' or name == '.skillsp.yaml' or name == 'openclaw.json' or name:match('^opencode%.jsonc?$') then
    return true
  end
  if manifests[name] or path:match('/%.claude/agents/.*%.md$') or path:match('/%.claude/commands/.*%.md$')
    or path:match('/%.sid%-code/commands/.*%.md$') then
    return true
  end
  local parent = vim.fs.basename(vim.fs.dirname(path))
  if skill_folders[parent] or runtime_folders[parent] and (name:match('settings.*%.json$') or name == 'config.toml') then
    return true
  end
  if name == 'index.json' then
    return is_catalog(vim.fs.dirname(path))
  end
  for dir in vim.fs.parents(path) do
    -- A manifest may put subagents, commands and hooks in any folder.
    local may_be_part = name:match('%.md$') or path:sub(#dir + 1):match('hooks.*%.json$')
    if holds_skill(dir) or may_be_part and is_plugin(dir) then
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
  filetypes = { 'markdown', 'yaml', 'json', 'jsonc', 'toml' },
  commands = {
    ['skillsp.explain'] = function() require('skillsp').explain() end,
    ['skillsp.match'] = function(command) require('skillsp').match(command.arguments[1].request) end,
  },
  root_dir = function(buf, on_dir)
    local path = vim.fs.normalize(vim.api.nvim_buf_get_name(buf), { expand_env = false })
    if path ~= '' and concerns_skills(path) then
      -- Outside git there is no root, and the server chooses the launch folder.
      on_dir(vim.fs.root(buf, '.git'))
    end
  end,
}
