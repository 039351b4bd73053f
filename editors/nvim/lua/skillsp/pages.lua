-- Shows the server's pages. docs/editors.md has their shape.
local render = require('skillsp.render')
local server = require('skillsp.server')
local subjects = require('skillsp.subject')

local M = {}

---@class skillsp.Item
---@field label? string
---@field tone? string
---@field current? boolean
---@field lines skillsp.Phrase[][]

---@class skillsp.Section
---@field title string
---@field tone? string
---@field folded? boolean
---@field facts skillsp.Phrase[][]
---@field bar? { own: integer, used: integer, limit: integer }
---@field items skillsp.Item[]

---@class skillsp.Page
---@field title string
---@field sections skillsp.Section[]
---@field notes string[]

local bar_width = 40

---@param bar { own: integer, used: integer, limit: integer }
---@return skillsp.Phrase[]
local function bar_line(bar)
  local phrases, drawn = {}, 0
  local function extend(to, cell, tone)
    local cells = math.max(0, math.ceil(bar_width * to / math.max(bar.used, bar.limit)) - drawn)
    table.insert(phrases, { text = cell:rep(cells), tone = tone })
    drawn = drawn + cells
  end
  extend(math.min(bar.own, bar.limit), '█', 'bar')
  extend(math.min(bar.used, bar.limit), '▒', 'faint')
  extend(bar.limit, '·', 'faint')
  extend(bar.used, '▓', 'warning')
  return phrases
end

--- An item's tone is that of its label or, without one, of its text.
---@param item skillsp.Item
---@param width integer of the labels
---@return skillsp.Row
local function item_row(item, width)
  local lines = {}
  for i, phrases in ipairs(item.lines) do
    if item.label then
      local label = i == 1 and item.label or ''
      local padded = label .. (' '):rep(width + 2 - vim.api.nvim_strwidth(label))
      lines[i] = vim.list_extend({ { text = padded, tone = item.tone or 'faint' } }, phrases)
    else
      lines[i] = vim.tbl_map(function(phrase) return vim.tbl_extend('force', phrase, { tone = item.tone }) end, phrases)
    end
  end
  local first = vim.tbl_get(item.lines, 1, 1) or {}
  return { key = item.label or first.uri or first.text, lines = lines, current = item.current }
end

---@param section skillsp.Section
---@return skillsp.Row
local function section_row(section)
  local children = { { key = 'facts', lines = vim.list_extend({ section.bar and bar_line(section.bar) }, section.facts) } }
  local width = vim.iter(section.items):fold(0, function(widest, item) return math.max(widest, vim.api.nvim_strwidth(item.label or '')) end)
  for _, item in ipairs(section.items) do
    table.insert(children, item_row(item, width))
  end
  return {
    key = section.title:match('^(.-): ') or section.title, -- what follows the colon changes: the verdict, or the cost
    lines = { { { text = section.title, tone = section.folded and 'faint' or section.tone } } },
    children = children,
    folded = section.folded,
    heading = not section.folded,
    pinned = section.title .. (section.bar and (' · %.0f%% of the budget'):format(100 * section.bar.used / section.bar.limit) or ''),
  }
end

---@param page skillsp.Page
---@return skillsp.Row[], string
function M.rows(page)
  local rows = {}
  for _, section in ipairs(page.sections) do
    if section.folded and #rows > 0 then
      table.insert(rows[#rows - 1].children, section_row(section))
    else
      vim.list_extend(rows, { section_row(section), render.note('') })
    end
  end
  for _, note in ipairs(page.notes) do
    table.insert(rows, render.note(note, #page.sections > 0 and 'faint' or nil))
  end
  return rows, page.title
end

--- Only the summary follows the file that the user is in.
---@param name 'explain'|'summary'|'installed'
---@param subject skillsp.Subject
function M.open(name, subject)
  require('skillsp.view').open({
    name = name,
    subject = subject,
    follows = name == 'summary',
    ask = function(view, done) server.send(view.subject, 'skillsp/' .. name .. 'Page', subjects.params(view.subject), done) end,
    rows = M.rows,
  })
end

--- An audit reads files of every type, and the server follows only some.
---@return { uri: string, text: string }[]
local function unsaved_files()
  return vim.iter(vim.fn.getbufinfo({ bufmodified = 1 })):map(function(info)
    local file = subjects.of_buffer(info.bufnr)
    return file and { uri = file.uri, text = require('skillsp.scripts').text_of(info.bufnr) }
  end):totable()
end

---@param subject skillsp.Subject
function M.audit(subject)
  require('skillsp.view').open({
    name = 'audit',
    subject = subject,
    asks_on = { 'TextChanged', 'TextChangedI', 'BufWritePost', 'BufUnload' },
    ask = function(_, done) server.send(subject, 'skillsp/auditPage', { uri = subjects.uri(subject), unsaved = unsaved_files() }, done) end,
    rows = M.rows,
  })
end

return M
