-- Asks the model about trigger tests, and keeps its answers while they are valid.
local model = require('skillsp.model')
local server = require('skillsp.server')

local M = {}

---@class skillsp.TestResult
---@field id string
---@field outcome 'passed'|'failed'|'errored'|'undecided'
---@field label? string
---@field text string
---@field miss? boolean
---@field basis string changes when the result is out of date

--- The answer to skillsp/runTests.
---@class skillsp.TestReport
---@field results skillsp.TestResult[]
---@field skills { uri: string, text: string }[]
---@field note string
---@field problem string

---@class skillsp.Run
---@field client? vim.lsp.Client
---@field ids table<string, true>
---@field cancel? fun()

---@type table<string, { result: skillsp.TestResult, choice: table }>
local answers = {}

---@type skillsp.Run?
local run

--- What went wrong with the last run as a whole.
M.problem = ''

---@param id? string a request's; the default is any
---@return boolean
function M.is_asking(id)
  return run ~= nil and run.client ~= nil and not run.client:is_stopped() and (not id or run.ids[id] ~= nil)
end

--- Returns the model's answer, unless the listing, the request or the model has changed since.
---@param ranked skillsp.TestResult
---@return skillsp.TestResult?
function M.answer(ranked)
  local answer = answers[ranked.id]
  if answer and answer.result.basis == ranked.basis and vim.deep_equal(answer.choice, vim.g.skillsp_test) then
    return answer.result
  end
end

---@param subject skillsp.Subject
---@param ids string[]
function M.start(subject, ids)
  if M.is_asking() then
    error('skillsp: the model is being asked; :Skillsp test stop ends that', 0)
  end
  local choice, this = vim.g.skillsp_test, { client = server.find(subject), ids = {} }
  this.cancel = model.ask(subject, ids, function(failure, report)
    run, M.problem = nil, failure or report.problem
    for _, result in ipairs(report and report.results or {}) do
      answers[result.id] = result.outcome ~= 'undecided' and { result = result, choice = choice } or nil
    end
    if M.problem ~= '' then
      vim.notify('skillsp: ' .. require('skillsp.render').plain(M.problem), vim.log.levels.ERROR)
    end
    server.changed()
  end)
  for _, id in ipairs(ids) do
    this.ids[id] = true
  end
  run, M.problem = this, ''
end

--- The server answers with what the model has said by then.
function M.stop()
  if run then
    run.cancel()
  end
end

return M
