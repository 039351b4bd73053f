-- Try a Request: ranks the listed skills while a request is typed.
local render = require('skillsp.render')
local server = require('skillsp.server')
local subjects = require('skillsp.subject')

local M = {}

---@alias skillsp.Hit { id: string, uri?: string, score: number, words: string[] }

--- The answer to the command skillsp.match.
---@class skillsp.Ranking
---@field matches { title: string, skills: skillsp.Hit[], cut: skillsp.Hit[] }[]
---@field plugins? string
---@field caveat string

---@param match { title: string, skills: skillsp.Hit[], cut: skillsp.Hit[] }
---@return skillsp.Section
local function section_of(match)
  local items = {}
  local function add(hit, label, tone, words)
    local line = { { text = hit.id, uri = hit.uri }, { text = words:format(table.concat(hit.words, ', ')), tone = 'faint' } }
    table.insert(items, { label = label, tone = tone, lines = { line } })
  end
  for rank, hit in ipairs(match.skills) do
    add(hit, ('%2d  %.2f'):format(rank, hit.score), nil, ' (%s)')
  end
  for _, hit in ipairs(match.cut) do
    add(hit, 'cut', 'warning', ' (not counted, because the listing truncates these words: %s)')
  end
  return { title = match.title, items = items, facts = #match.skills == 0 and { { { text = 'No skill matches any word in the request.' } } } or {} }
end

---@param answer skillsp.Ranking
---@param request string
---@return skillsp.Row[], string
local function rows_of(answer, request)
  local page = { title = 'Try a Request: ' .. request, sections = vim.tbl_map(section_of, answer.matches), notes = { answer.caveat } }
  if request == '' then
    page.sections, page.notes = {}, { 'The ranking follows your typing. <CR> goes to it, and i back to the request.' }
  elseif #answer.matches == 0 then
    page.notes = { 'No runtime lists a skill here.' }
  end
  local rows, title = require('skillsp.pages').rows(page)
  if answer.plugins then
    table.insert(rows, 1, render.note(answer.plugins .. ' P chooses others.\n', 'faint'))
  end
  return rows, title
end

--- Opens a line above the ranking, until the user leaves it.
---@param text string
---@param on_change fun(text: string)
local function edit(text, on_change)
  local ranking, buf = vim.api.nvim_get_current_win(), render.buffer('skillsp_request')
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, { render.plain(text) })
  pcall(vim.api.nvim_buf_set_name, buf, 'skillsp://request')
  local win = vim.api.nvim_open_win(buf, true, { split = 'above', height = 2, style = 'minimal' })
  vim.wo[win][0].winbar = 'What would a user type to the agent?'
  vim.api.nvim_buf_attach(buf, false, {
    on_lines = vim.schedule_wrap(function()
      if vim.api.nvim_buf_is_loaded(buf) then
        on_change(vim.trim(table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, true), ' ')))
      end
    end),
  })
  local function leave()
    vim.cmd.stopinsert()
    vim.fn.win_gotoid(ranking)
  end
  vim.keymap.set({ 'i', 'n' }, '<CR>', leave, { buffer = buf })
  vim.keymap.set('n', '<Esc>', leave, { buffer = buf })
  vim.keymap.set('n', 'q', leave, { buffer = buf })
  vim.api.nvim_create_autocmd('WinLeave', {
    buffer = buf,
    once = true,
    callback = vim.schedule_wrap(function() pcall(vim.api.nvim_buf_delete, buf, {}) end), -- :quit has wiped it already
  })
  vim.cmd.startinsert({ bang = true })
end

---@param subject skillsp.Subject
---@param request string
function M.open(subject, request)
  local function type_request(view)
    edit(request, function(text)
      request = text
      view:update()
    end)
  end
  local view = require('skillsp.view').open({
    name = 'match',
    subject = subject,
    ask = function(_, done)
      local question = { request = request, uri = subjects.uri(subject) }
      server.send(subject, 'workspace/executeCommand', { command = 'skillsp.match', arguments = { question } }, done)
    end,
    rows = function(answer) return rows_of(answer, request) end,
    keys = { i = type_request },
  })
  if request == '' then
    type_request(view)
  end
end

return M
