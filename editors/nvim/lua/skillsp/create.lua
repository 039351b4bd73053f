-- Creates a skill. What was typed stays until a skill is made of it.
local server = require('skillsp.server')
local subjects = require('skillsp.subject')

local M = {}

-- BEGIN generated from the runtimes by `go test ./editors -update`
local runtimes = { 'nexent', 'opencode', 'opencode-v1', 'sid-code', 'claude-code', 'codex', 'gemini-cli', 'copilot', 'openclaw', 'spec' }
-- END generated

M.runtimes = runtimes

local fields = { 'runtime', 'name', 'description' }
local prompts = {
  runtime = 'The runtime that will load the skill: ',
  name = 'Name, in lowercase words joined by hyphens: ',
  description = 'What the skill does, and when to use it: ',
}

---@type table<string, string>
local draft = {}

---@param field string
---@param done fun(value?: string)
local function prompt(field, done)
  if field == 'runtime' then
    vim.ui.select(runtimes, { prompt = prompts.runtime }, done)
  else
    vim.ui.input({ prompt = prompts[field], default = draft[field] }, done)
  end
end

--- Asks for the first field that is missing or that the server refuses, or else creates the skill.
---@param subject skillsp.Subject
---@param given table<string, string>
---@param interactive boolean
local function proceed(subject, given, interactive)
  local client = server.get(subject)
  local request = vim.tbl_extend('error', given, { lang = vim.v.lang:match('^zh') or 'en', uri = subjects.uri(subject) })
  local field = vim.iter(fields):find(function(name) return not given[name] end)
  local problem = interactive and server.ask(client, 'skillsp/checkNew', request)
  if problem and given[problem.field] then
    field = problem.field
    vim.notify(require('skillsp.render').plain(problem.message), vim.log.levels.WARN)
  end
  if not field then
    local made = server.ask(client, 'workspace/executeCommand', { command = 'skillsp.new', arguments = { request } })
    draft = {}
    return require('skillsp.windows').follow({ uri = made[1] })
  end
  prompt(field, function(value)
    if value and value ~= '' then
      given[field], draft[field] = vim.trim(value), value
      vim.cmd.redraw()
      require('skillsp').try(proceed, subject, given, true)
    end
  end)
end

---@param subject skillsp.Subject
---@param words string "RUNTIME NAME DESCRIPTION", or the start of that
function M.start(subject, words)
  local given = {}
  for i, word in ipairs({ words:match('^(%S*)%s*(%S*)%s*(.*)$') }) do
    given[fields[i]] = word ~= '' and word or nil
  end
  proceed(subject, given, not given.description)
end

return M
