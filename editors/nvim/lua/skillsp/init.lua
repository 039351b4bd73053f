-- The subcommands of :Skillsp, and the status. Each takes the rest of the command line.
local subjects = require('skillsp.subject')

local M = {}

--- Calls a function, and shows its error as a message.
---@param act function
function M.try(act, ...)
  local ok, failure = pcall(act, ...)
  if not ok then
    vim.notify(require('skillsp.render').plain(tostring(failure)), vim.log.levels.ERROR)
  end
end

--- Says why the current skill does or does not show up.
function M.explain()
  require('skillsp.pages').open('explain', subjects.current())
end

--- Shows the list of skills that the model gets, and its cost.
function M.summary()
  require('skillsp.pages').open('summary', subjects.current())
end

--- Lists what a skill may do.
---@param path? string a folder, a ZIP or a skill's file; the default is the current file
function M.audit(path)
  local subject = subjects.current()
  if path and path ~= '' then
    -- Completion escapes a space.
    path = vim.fs.abspath(vim.fs.normalize((path:gsub('\\ ', ' ')), { expand_env = false }))
    subject = { uri = vim.uri_from_fname(path) }
  elseif not subject.uri then
    error('skillsp: open a skill, or run :Skillsp audit PATH', 0)
  end
  require('skillsp.pages').audit(subject)
end

--- Shows the skills that the runtimes on this machine have.
function M.installed()
  require('skillsp.pages').open('installed', subjects.current())
end

--- Opens the Skills view.
---@param filter? ''|'not-listed'
function M.skills(filter)
  if filter and filter ~= '' and filter ~= 'not-listed' then
    error('skillsp: usage is :Skillsp skills [not-listed]', 0)
  end
  require('skillsp.skills').open(subjects.current(), filter == 'not-listed')
end

--- Lets the user choose the plugins that count as installed.
function M.plugins()
  require('skillsp.plugins').open(subjects.current())
end

--- Ranks the listed skills by the words that they share with a request.
---@param request? string what a user would type to the agent; without it, the ranking follows the user's typing
function M.match(request)
  require('skillsp.match').open(subjects.current(), request or '')
end

--- Shows the trigger tests with their ranks.
---@param how? ''|'model'|'model all'|'stop' to ask the model about the current skill or about all, or to stop asking
function M.test(how)
  how = table.concat(vim.split(how or '', '%s+', { trimempty = true }), ' ')
  if how == 'stop' then
    require('skillsp.runs').stop()
  elseif how == '' or how == 'model' or how == 'model all' then
    require('skillsp.tests').open(subjects.current(), ({ model = 'current', ['model all'] = 'all' })[how])
  else
    error('skillsp: usage is :Skillsp test [model [all] | stop]', 0)
  end
end

--- Asks for the key of the trigger tests' endpoint, or forgets it.
---@param how? ''|'clear'
function M.key(how)
  if how == 'clear' then
    require('skillsp.model').clear_key()
  elseif (how or '') == '' then
    require('skillsp.model').set_key()
  else
    error('skillsp: usage is :Skillsp key [clear]; type the key at the prompt, so that it stays out of the history', 0)
  end
end

--- Applies the fixes that have one right answer.
function M.fix()
  vim.lsp.buf.code_action({ context = { only = { 'source.fixAll.skillsp' }, diagnostics = {} }, apply = true })
end

--- Creates a skill in the current project.
---@param words? string "RUNTIME NAME DESCRIPTION"; it asks for those that are missing
function M.new(words)
  require('skillsp.create').start(subjects.current(), words or '')
end

--- Moves the current file, and updates the references to it.
---@param to string a path; a relative one starts at the file's folder
function M.move(to)
  require('skillsp.move').move(to)
end

function M.restart()
  require('skillsp.server').restart()
end

function M.log()
  require('skillsp.log').open(subjects.current())
end

--- Returns the verdict on the current skill and its cost, with % doubled for 'statusline'. It never waits.
---@return string text empty outside a skill
---@return skillsp.Status? status the server's answer
function M.status()
  return require('skillsp.status').of(subjects.current())
end

return M
