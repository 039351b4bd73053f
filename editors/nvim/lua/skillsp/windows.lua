-- Chooses the windows: a side bar for the Skills view, one window that all pages share, and one for a link.
local M = {}

local sidebar_width, page_width = 44, 60

---@param test fun(buf: integer): boolean
---@return integer? window the previous one, if it passes
local function find(test)
  local windows = vim.list_extend({ vim.fn.win_getid(vim.fn.winnr('#')) }, vim.api.nvim_tabpage_list_wins(0))
  return vim.iter(windows):find(function(win)
    return win ~= 0 and vim.api.nvim_win_get_config(win).relative == '' and test(vim.api.nvim_win_get_buf(win))
  end)
end

---@return integer?
local function for_files()
  if vim.bo.buftype == '' then
    return vim.api.nvim_get_current_win()
  end
  return find(function(buf) return vim.bo[buf].buftype == '' end)
end

--- Shows a view's buffer, and enters its window.
---@param buf integer
---@param place 'sidebar'|'page'
function M.show(buf, place)
  local win = find(function(shown) return vim.b[shown].skillsp_place == place end)
  if not win and place == 'sidebar' then
    win = vim.api.nvim_open_win(buf, false, { win = -1, split = 'left', width = math.min(sidebar_width, math.floor(vim.o.columns / 2)) })
  elseif not win then
    local beside = for_files() or 0
    win = vim.api.nvim_open_win(buf, false, { win = beside, split = vim.api.nvim_win_get_width(beside) > 2 * page_width and 'right' or 'below' })
  end
  vim.b[buf].skillsp_place = place
  vim.api.nvim_win_set_buf(win, buf)
  vim.api.nvim_set_current_win(win)
  for option, value in pairs({
    number = false, relativenumber = false, list = false, spell = false, foldenable = false, colorcolumn = '', foldcolumn = '0',
    signcolumn = 'yes:1', cursorline = place == 'sidebar', winfixwidth = place == 'sidebar',
    wrap = place == 'page', linebreak = true, breakindent = true, breakindentopt = 'list:-1',
  }) do
    vim.wo[win][0][option] = value
  end
end

--- Opens a link in a window for files.
---@param link { uri: string, line?: integer }
function M.follow(link)
  local buf, win = vim.uri_to_bufnr(link.uri), for_files()
  vim.bo[buf].buflisted = true
  if win then
    vim.api.nvim_set_current_win(win)
  else
    vim.cmd('vertical rightbelow new')
    vim.bo.bufhidden = 'wipe'
  end
  vim.cmd("normal! m'")
  vim.cmd.buffer(buf)
  if link.line then
    vim.api.nvim_win_set_cursor(0, { math.min(link.line, vim.fn.line('$')), 0 })
  end
end

return M
