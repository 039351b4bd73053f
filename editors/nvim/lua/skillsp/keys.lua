-- The keys of every view.
local windows = require('skillsp.windows')

local M = {}

--- Follows the link at the cursor, or the nearest one on the line. Without a link, it folds or unfolds.
---@param view skillsp.View
local function enter(view)
  local line, column, link = view.lines[vim.fn.line('.')], vim.fn.col('.') - 1, nil
  for _, span in ipairs(line and line.spans or {}) do
    if span.phrase.uri and (not link or span.from <= column) then
      link = span.phrase
    end
  end
  if link then
    windows.follow(link)
  elseif line and line.folded ~= nil then
    view:toggle()
  end
end

---@param line skillsp.Line
---@return integer[] columns
local function links(line)
  return vim.iter(line.spans):map(function(span) return span.phrase.uri and span.from end):totable()
end

---@param line skillsp.Line
---@return integer[] columns
local function headings(line)
  return line.row.heading and line.offset == 1 and { 0 } or {}
end

---@param line skillsp.Line
---@return integer[] columns
local function current_rows(line)
  return line.row.current and line.offset == 1 and { 0 } or {}
end

--- Returns a motion to the next or the previous stop.
---@param stops fun(line: skillsp.Line): integer[]
---@param step 1|-1
---@return fun(view: skillsp.View)
local function jump(stops, step)
  return function(view)
    local at, left = vim.api.nvim_win_get_cursor(0), vim.v.count1
    for number = at[1], step > 0 and #view.lines or 1, step do
      local columns = vim.iter(stops(view.lines[number]))
      for column in step > 0 and columns or columns:rev() do
        if left > 0 and (number ~= at[1] or (column - at[2]) * step > 0) then
          vim.api.nvim_win_set_cursor(0, { number, column })
          left = left - 1
        end
      end
    end
    if stops == headings and not view.place then
      vim.cmd('normal! zt')
    end
  end
end

local shared = {
  ['<CR>'] = enter,
  ['o'] = function(view) view:toggle() end,
  ['za'] = function(view) view:toggle() end,
  ['<Tab>'] = jump(links, 1),
  ['<S-Tab>'] = jump(links, -1),
  [']]'] = jump(headings, 1),
  ['[['] = jump(headings, -1),
  [']c'] = jump(current_rows, 1),
  ['[c'] = jump(current_rows, -1),
  ['P'] = function(view) require('skillsp.plugins').open(view.subject) end,
  ['R'] = function(view) view:update() end,
  ['q'] = function(view) vim.api.nvim_buf_delete(view.buf, {}) end,
  ['g?'] = function()
    -- A plugin that was only added to 'runtimepath' has no help tags.
    if not pcall(vim.cmd, 'botright help skillsp-keys') then
      vim.cmd('botright sview ' .. vim.fn.fnameescape(vim.api.nvim_get_runtime_file('doc/skillsp.txt', false)[1]))
      vim.fn.search([[\*skillsp-keys\*]])
    end
    vim.cmd('normal! zt')
  end,
}

---@param view skillsp.View
function M.map(view)
  for key, act in pairs(vim.tbl_extend('force', shared, view.keys or {})) do
    vim.keymap.set('n', key, function()
      local line = view.lines[vim.fn.line('.')]
      require('skillsp').try(act, view, line and line.row.value)
    end, { buffer = view.buf, nowait = true })
  end
end

return M
