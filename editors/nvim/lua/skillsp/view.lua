-- A buffer that shows the server's answer as rows, and asks again when that may have changed.
local render = require('skillsp.render')
local server = require('skillsp.server')
local subjects = require('skillsp.subject')
local windows = require('skillsp.windows')

local M = {}

local batch_ms = 150
local hint = ' g? keys '

---@class skillsp.ViewSpec
---@field name string
---@field subject skillsp.Subject
---@field ask fun(view: skillsp.View, done: fun(failure?: string, answer: any))
---@field rows fun(answer: any, view: skillsp.View): skillsp.Row[], string the rows and the title
---@field keys? table<string, fun(view: skillsp.View, value: any)> they get the value of the cursor's row
---@field place? 'sidebar'
---@field follows? boolean its subject is whichever file the user enters
---@field asks_on? string[] further events that outdate the answer
---@field redraws_on? string[] events that outdate only the rows
---@field offline? boolean it needs no server

---@class skillsp.View: skillsp.ViewSpec
---@field buf integer
---@field title string
---@field lines skillsp.Line[]
---@field folds table<string, boolean>
---@field answer? any
---@field failure? string
---@field revealed? string the current row that the cursor was last put on
---@field asking? { client?: vim.lsp.Client, outdated?: boolean }
local View = {}
View.__index = View

---@type table<integer, skillsp.View>
local views = {}

---@param buf integer
---@return skillsp.View?
function M.of(buf)
  return views[buf]
end

--- Returns the title, or what the section of the window's first line has pinned.
---@return string
function M.winbar()
  local view = views[vim.api.nvim_get_current_buf()]
  if not view then
    return ''
  end
  local above = (view.lines[vim.fn.line('w0')] or {}).parent
  while above and above.parent do
    above = above.parent
  end
  local text = render.plain(above and above.row.pinned or view.title)
  -- Neovim would cut its start, or the hint.
  local fitting = vim.fn.matchstr(text, ([[^.*\%%<%dv]]):format(math.max(2, vim.fn.winwidth(0) - #hint - 2)))
  return fitting == text and text or fitting .. '…'
end

---@param id string
---@param offset integer
---@return integer? number of the row's line, or of its last one
function View:find(id, offset)
  local found
  for number, line in ipairs(self.lines) do
    if line.id == id and line.offset <= offset then
      found = number
    end
  end
  return found
end

---@param rows skillsp.Row[]
---@return string? id of the current row, if that is a new one
function View:unfold_current(rows)
  local path = render.path_to_current(rows)
  if not path or path[1] == self.revealed then
    return nil
  end
  self.revealed = path[1]
  for i = 2, #path do
    self.folds[path[i]] = false
  end
  return path[1]
end

--- Puts the cursor on a line, and centres it unless it is in view.
---@param number integer
local function reveal(number)
  local is_in_view = vim.fn.line('w0') <= number and number < vim.fn.line('w$')
  vim.fn.cursor(number, 1)
  if not is_in_view then
    vim.cmd('normal! zz')
  end
end

--- Draws the last answer. The cursor stays on its row, unless another row has become the current one.
function View:draw()
  if not views[self.buf] then
    return
  end
  local rows = { self.failure and render.note(self.failure, 'error') or render.note('Reading the skills…', 'faint') }
  if self.answer then
    rows, self.title = self.rows(self.answer, self)
  end
  local current, before, places = self:unfold_current(rows), self.lines, {}
  for _, win in ipairs(vim.fn.win_findbuf(self.buf)) do
    places[win] = vim.api.nvim_win_call(win, vim.fn.winsaveview)
  end
  self.lines = render.layout(rows, self.folds)
  render.draw(self.buf, self.lines)
  for win, place in pairs(places) do
    local old = place.lnum > 1 and before[place.lnum] -- the top stays the top
    local number = old and self:find(old.id, old.offset) or place.lnum
    place.lnum, place.topline = number, place.topline == 1 and 1 or math.max(1, place.topline + number - place.lnum)
    vim.api.nvim_win_call(win, function()
      vim.fn.winrestview(place)
      if current then
        reveal(self:find(current, 1))
      end
    end)
  end
  vim.cmd.redrawstatus({ bang = true })
end

--- Folds or unfolds the cursor's row, or else folds the row above it.
function View:toggle()
  local line = self.lines[vim.fn.line('.')]
  while line and line.folded == nil do
    line = line.parent
  end
  if line then
    vim.fn.cursor(self:find(line.id, 1), 1)
    self.folds[line.id] = not line.folded
    self:draw()
  end
end

--- Asks one question at a time, since an audit may take longer than a keystroke.
function View:update()
  if not views[self.buf] then
    return
  end
  local client = server.find(self.subject)
  if self.asking and client and self.asking.client == client then
    self.asking.outdated = true
    return
  end
  local question = { client = client }
  self.asking = question
  vim.b[self.buf].skillsp_subject = self.subject
  self:ask(function(failure, answer)
    if self.asking ~= question then
      return
    end
    self.asking, self.failure, self.answer = nil, failure, answer
    self:draw()
    if question.outdated then
      self:update()
    end
  end)
end

--- Returns an autocommand's callback that acts once for a burst of events in files.
---@param act fun()
---@return fun(event: { buf: integer })
local function in_batches(act)
  local waiting = false
  return function(event)
    if not waiting and subjects.of_buffer(event.buf) then
      waiting = true
      vim.defer_fn(function()
        waiting = false
        act()
      end, batch_ms)
    end
  end
end

---@param view skillsp.View
local function listen(view)
  local group = vim.api.nvim_create_augroup('skillsp.view.' .. view.buf, {})
  vim.api.nvim_create_autocmd('User', { group = group, pattern = 'SkillspChanged', callback = function() view:update() end })
  if view.asks_on then
    vim.api.nvim_create_autocmd(view.asks_on, { group = group, callback = in_batches(function() view:update() end) })
  end
  if view.redraws_on then
    vim.api.nvim_create_autocmd(view.redraws_on, { group = group, callback = in_batches(function() view:draw() end) })
  end
  vim.api.nvim_create_autocmd('BufEnter', {
    group = group,
    callback = function(event)
      local subject = view.follows and subjects.of_buffer(event.buf)
      if subject and subject.buf ~= view.subject.buf and server.find(subject) then
        view.subject = subject
        view:update()
      end
    end,
  })
  vim.api.nvim_create_autocmd('BufReadCmd', { -- :edit empties the buffer
    group = group,
    buffer = view.buf,
    callback = function()
      view:draw()
      view:update()
    end,
  })
  vim.api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = view.buf,
    callback = function()
      views[view.buf] = nil
      vim.api.nvim_del_augroup_by_id(group)
    end,
  })
end

--- Opens a view, and enters it. It starts the server if need be.
---@param spec skillsp.ViewSpec
---@return skillsp.View
function M.open(spec)
  if not spec.offline then
    server.get(spec.subject)
  end
  local view = setmetatable(spec, View) --[[@as skillsp.View]]
  view.buf, view.title, view.lines, view.folds = render.buffer('skillsp'), '', {}, {}
  views[view.buf] = view
  -- A wrapped line goes on below its text, not below its label.
  vim.bo[view.buf].formatlistpat = [[^ \{2,4}\S.\{-,20}  \+]]
  windows.show(view.buf, view.place or 'page')
  -- A view in another tab page may have the name.
  pcall(vim.api.nvim_buf_set_name, view.buf, 'skillsp://' .. view.name)
  -- Neovim does not read the result of %{} as a format.
  vim.wo[0][0].winbar = [[ %{v:lua.require'skillsp.view'.winbar()}%=%#SkillspFaint#]] .. hint
  require('skillsp.keys').map(view)
  listen(view)
  view:draw()
  view:update()
  return view
end

return M
