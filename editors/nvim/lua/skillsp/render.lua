-- Draws rows into a buffer. Pages, the Skills view and the tests are all made of rows.
local M = {}

--- A part of a line, as the server gives it. With a URI it is a link.
---@class skillsp.Phrase
---@field text string
---@field tone? 'good'|'warning'|'error'|'faint'|'quote'|'cut'|'bar'
---@field uri? string
---@field line? integer from 1

---@class skillsp.Row
---@field lines skillsp.Phrase[][]
---@field key? string finds the row among its siblings after an update
---@field children? skillsp.Row[]
---@field folded? boolean how the row starts; if nil, it cannot be folded
---@field heading? boolean ]] and [[ stop here
---@field pinned? string the window's bar shows it once the row has scrolled away
---@field current? boolean it is about the open file
---@field value? any what the view's own keys act on

--- A line of the buffer.
---@class skillsp.Line
---@field row skillsp.Row
---@field id string its row's key, after those of the rows above
---@field offset integer its number in the row
---@field text string
---@field spans { from: integer, to: integer, phrase: skillsp.Phrase }[]
---@field parent? skillsp.Line
---@field folded? boolean

local namespace = vim.api.nvim_create_namespace('skillsp')

for name, link in pairs({
  Good = 'DiagnosticOk', Warning = 'DiagnosticWarn', Error = 'DiagnosticError', Faint = 'Comment', Quote = 'Identifier',
  Cut = 'DiffDelete', Title = 'Title', Bar = 'DiagnosticInfo', Link = 'Underlined', Current = 'DiagnosticInfo',
}) do
  vim.api.nvim_set_hl(0, 'Skillsp' .. name, { link = link, default = true })
end

--- Returns a text on one line, without control characters.
---@param text string
---@return string
function M.plain(text)
  return (text:gsub('[%z\1-\8\10-\31\127]', ' '))
end

--- Returns a row with the lines of a text.
---@param text string
---@param tone? string
---@return skillsp.Row
function M.note(text, tone)
  return { lines = vim.tbl_map(function(line) return { { text = line, tone = tone } } end, vim.split(text, '\n')) }
end

---@param rows skillsp.Row[]
---@param above string
---@return string[]
local function ids_of(rows, above)
  local ids, seen = {}, {}
  for i, row in ipairs(rows) do
    local key = row.key or ''
    seen[key] = (seen[key] or 0) + 1
    ids[i] = ('%s/%s#%d'):format(above, key, seen[key])
  end
  return ids
end

--- Returns the ID of the first current row, and then those of the rows above it.
---@param rows skillsp.Row[]
---@param above? string
---@return string[]?
function M.path_to_current(rows, above)
  for i, id in ipairs(ids_of(rows, above or '')) do
    local path = rows[i].current and {} or M.path_to_current(rows[i].children or {}, id)
    if path then
      return vim.list_extend(path, { id })
    end
  end
end

---@param line skillsp.Line
---@param phrase skillsp.Phrase
local function append(line, phrase)
  local from = #line.text
  line.text = line.text .. M.plain(phrase.text)
  table.insert(line.spans, { from = from, to = #line.text, phrase = phrase })
end

---@param rows skillsp.Row[]
---@param folds table<string, boolean> what the user has folded or unfolded, by ID
---@return skillsp.Line[]
function M.layout(rows, folds)
  local lines = {}
  local function add(siblings, parent, indent)
    for i, id in ipairs(ids_of(siblings, parent and parent.id or '')) do
      local row, first = siblings[i], #lines + 1
      local folded = vim.F.if_nil(folds[id], row.folded)
      for offset, phrases in ipairs(row.lines) do
        local line = { row = row, id = id, offset = offset, text = indent, spans = {}, parent = parent }
        if row.folded ~= nil then
          line.folded = folded
          append(line, { text = folded and '▸ ' or '▾ ', tone = 'faint' })
        end
        for _, phrase in ipairs(phrases) do
          append(line, phrase)
        end
        table.insert(lines, line)
      end
      if row.children and not (row.folded ~= nil and folded) then
        add(row.children, lines[first], indent .. '  ')
      end
    end
  end
  add(rows, nil, '')
  return lines
end

--- Returns a buffer that is no file, and whose text sets no option.
---@param filetype string
---@return integer
function M.buffer(filetype)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.bo[buf].modeline, vim.bo[buf].bufhidden, vim.bo[buf].undolevels = false, 'wipe', -1
  vim.bo[buf].filetype = filetype
  return buf
end

---@param buf integer
---@param texts string[]
function M.fill(buf, texts)
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, texts)
  vim.bo[buf].modifiable = false
end

---@param buf integer
---@param lines skillsp.Line[]
function M.draw(buf, lines)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  M.fill(buf, vim.tbl_map(function(line) return line.text end, lines))
  for number, line in ipairs(lines) do
    local function mark(span, group)
      vim.api.nvim_buf_set_extmark(buf, namespace, number - 1, span.from, { end_col = span.to, hl_group = group })
    end
    if line.row.heading and line.offset == 1 then
      mark({ from = 0, to = #line.text }, 'SkillspTitle')
    end
    if line.row.current then
      vim.api.nvim_buf_set_extmark(buf, namespace, number - 1, 0, { sign_text = '▌', sign_hl_group = 'SkillspCurrent' })
    end
    for _, span in ipairs(line.spans) do
      if span.phrase.tone then
        mark(span, 'Skillsp' .. span.phrase.tone:gsub('^%l', string.upper))
      end
      if span.phrase.uri then
        mark(span, 'SkillspLink')
      end
    end
  end
end

return M
