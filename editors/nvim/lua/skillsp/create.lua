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

--- Offers the server's way out for a runtime that would not check the skill.
---@param problem { message: string, remedy: { title: string, runtimes?: string[], uri?: string } }
---@param given table<string, string>
---@param go_on fun()
local function offer_remedy(problem, given, go_on)
  local remedy = problem.remedy
  vim.ui.select({ remedy.title, 'Choose Another Runtime' }, { prompt = ('Cannot create the skill: %s.'):format(problem.message) }, function(_, number)
    if number == 2 then
      given.runtime = nil
      go_on()
    elseif number and remedy.runtimes then
      server.configure({ runtimes = remedy.runtimes })
      go_on()
    elseif number then
      require('skillsp.windows').follow({ uri = remedy.uri })
    end
  end)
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
  local function go_on()
    vim.cmd.redraw()
    require('skillsp').try(proceed, subject, given, true)
  end
  if problem and problem.remedy and given.runtime then
    return offer_remedy(problem, given, go_on)
  elseif problem and given[problem.field] then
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
      go_on()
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
