-- The verdict on a skill, for a status line. Only a status that is shown is asked for.
local server = require('skillsp.server')

local M = {}

--- The answer to skillsp/status.
---@class skillsp.Status
---@field text string
---@field lines string[] one for each runtime
---@field listed boolean
---@field status? 'listed'|'hidden'|'shadowed'|'skipped' the worst
---@field plugins? string
---@field pending? boolean

local stopped = { text = 'skillsp: stopped', lines = { server.not_running }, listed = false }

--- The last answer about each file.
---@type table<string, skillsp.Status?>
local answers = {}

--- The files that have been asked about since the last change.
---@type table<string, true>
local asked = {}

local function redraw()
  vim.cmd.redrawstatus({ bang = true })
end

vim.api.nvim_create_autocmd('User', {
  group = vim.api.nvim_create_augroup('skillsp.status', {}),
  pattern = 'SkillspChanged',
  callback = function()
    asked = {}
    redraw()
  end,
})

---@param subject skillsp.Subject
---@param uri string
local function ask(subject, uri)
  local round = asked
  server.send(subject, 'skillsp/status', { uri = uri }, function(failure, answer)
    if failure == server.not_running then
      answer = answers[uri] and stopped
    end
    if (round == asked or not answers[uri]) and not vim.deep_equal(answer, answers[uri]) then
      answers[uri] = answer
      redraw()
    end
  end)
end

---@param subject skillsp.Subject
---@return string, skillsp.Status?
function M.of(subject)
  local uri = require('skillsp.subject').uri(subject)
  if uri and not asked[uri] then
    asked[uri] = true
    vim.schedule(function() ask(subject, uri) end)
  end
  local status = answers[uri]
  return status and (require('skillsp.render').plain(status.text):gsub('%%', '%%%%')) or '', status
end

return M
