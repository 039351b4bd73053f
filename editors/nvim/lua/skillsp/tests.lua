-- Shows the trigger tests: each request's rank, which follows the edits, or the model's answer.
local render = require('skillsp.render')
local runs = require('skillsp.runs')
local server = require('skillsp.server')
local subjects = require('skillsp.subject')

local M = {}

---@alias skillsp.Request { id: string, label: string, location: lsp.Location }

--- A skill in the answer to skillsp/tests.
---@class skillsp.TestedSkill
---@field label string
---@field detail string
---@field uri string
---@field problem string
---@field requests skillsp.Request[]

local tones = { passed = 'good', failed = 'error', errored = 'warning' }
local marks = { passed = '✓ ', failed = '✗ ', errored = '! ' }

---@param skills skillsp.TestedSkill[]
---@return string[]
local function ids_of(skills)
  local ids = {}
  for _, skill in ipairs(skills) do
    vim.list_extend(ids, vim.tbl_map(function(request) return request.id end, skill.requests))
  end
  return ids
end

--- Reports whether a file is in a skill's folder, or has requests for the skill.
---@param skill skillsp.TestedSkill
---@param path? string
---@return boolean
local function is_about(skill, path)
  return path ~= nil and (
    vim.fs.relpath(vim.fs.dirname(subjects.path_of(skill.uri)), path) ~= nil
    or vim.iter(skill.requests):any(function(request) return subjects.path_of(request.location.uri) == path end)
  )
end

---@param request skillsp.Request
---@param result skillsp.TestResult
---@return skillsp.Row
local function request_row(request, result)
  local tone = tones[result.outcome] or result.miss and 'warning' or nil
  local label = { text = result.label or request.label, tone = tone, uri = request.location.uri, line = request.location.range.start.line + 1 }
  local detail = { text = '    ' .. (runs.is_asking(request.id) and 'asking the model…' or result.text), tone = 'faint' }
  return { key = request.id, value = { request.id }, lines = { { { text = marks[result.outcome] or '  ', tone = tone }, label }, { detail } } }
end

---@param skill skillsp.TestedSkill
---@param ranks table<string, skillsp.TestResult> by ID
---@param count? string the server's count of the skill's ranks
---@return skillsp.Row
local function skill_row(skill, ranks, count)
  local children, outcomes = { skill.problem ~= '' and render.note(skill.problem, 'error') or nil }, {}
  local has_answer = false
  for _, request in ipairs(skill.requests) do
    local ranked = ranks[request.id]
    if ranked then -- an edit may come between the two answers
      local result = runs.answer(ranked) or ranked
      has_answer = has_answer or result ~= ranked
      outcomes[result.outcome] = (outcomes[result.outcome] or 0) + 1
      table.insert(children, request_row(request, result))
    end
  end
  local line = { { text = skill.label, uri = skill.uri }, { text = skill.problem ~= '' and '  requests left out' or '', tone = 'error' } }
  for _, outcome in ipairs({ 'passed', 'failed', 'errored' }) do
    table.insert(line, outcomes[outcome] and { text = ('  %d %s'):format(outcomes[outcome], outcome), tone = tones[outcome] } or { text = '' })
  end
  table.insert(line, { text = '  ' .. (count and not has_answer and count .. ' · ' or '') .. skill.detail, tone = 'faint' })
  return { key = skill.uri, value = ids_of({ skill }), heading = true, lines = { line }, children = children }
end

---@param answer { skills: skillsp.TestedSkill[], report: skillsp.TestReport }
---@param view skillsp.View
---@return skillsp.Row[], string
local function rows_of(answer, view)
  local title = runs.is_asking() and 'Trigger tests: asking the model; <C-c> stops' or 'Trigger tests'
  if #answer.skills == 0 then
    local advice = '"skillsp test" in a shell names the evals files that it cannot use, and why.'
    return { render.note('No skill here has trigger tests; see :help skillsp-tests.\n' .. advice) }, title
  end
  local ranks, counts, path = {}, {}, subjects.path(view.subject)
  for _, result in ipairs(answer.report.results) do
    ranks[result.id] = result
  end
  for _, count in ipairs(answer.report.skills) do
    counts[count.uri] = count.text
  end
  local rows = { runs.problem ~= '' and render.note(runs.problem .. '\n', 'error') or nil }
  for _, skill in ipairs(answer.skills) do
    local row = skill_row(skill, ranks, counts[skill.uri])
    row.current = is_about(skill, path)
    row.folded = #answer.skills > 1 and not row.current
    table.insert(rows, row)
  end
  table.insert(rows, render.note('\n' .. answer.report.note .. '\nm asks the model about a request or a skill, and M about all.', 'faint'))
  return rows, title
end

---@param view skillsp.View
---@param done fun(failure?: string, answer: any)
local function rank(view, done)
  server.send(view.subject, 'skillsp/tests', vim.empty_dict(), function(failure, skills)
    if failure then
      return done(failure)
    end
    server.send(view.subject, 'skillsp/runTests', { ids = ids_of(skills) }, function(err, report)
      done(err, report and { skills = skills, report = report })
    end)
  end)
end

---@param view skillsp.View
---@param ids? string[]
local function ask_model(view, ids)
  if ids and #ids > 0 then
    runs.start(view.subject, ids)
    view:draw()
  end
end

---@param subject skillsp.Subject
---@param scope? 'current'|'all' the skills to ask the model about
function M.open(subject, scope)
  local ids
  if scope then
    require('skillsp.model').chosen()
    local skills, path = server.ask(server.get(subject), 'skillsp/tests', vim.empty_dict()), subjects.path(subject)
    ids = ids_of(vim.tbl_filter(function(skill) return scope == 'all' or is_about(skill, path) end, skills))
    if #ids == 0 and #skills > 0 then
      error('skillsp: this file is not in a skill with trigger tests; :Skillsp test model all asks about every skill', 0)
    end
  end
  local view = require('skillsp.view').open({
    name = 'tests',
    subject = subject,
    ask = rank,
    rows = rows_of,
    keys = {
      m = ask_model,
      M = function(view) ask_model(view, view.answer and ids_of(view.answer.skills)) end,
      ['<C-c>'] = runs.stop,
    },
  })
  ask_model(view, ids)
end

return M
