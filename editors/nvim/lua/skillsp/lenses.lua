-- Keeps the code lenses up to date. Neovim 0.11 never asks for them by itself. 0.12 does after an edit, but from
-- then on ignores the server's requests to refresh, and after a rename it does not draw the answer.
local M = {}

local codelens = vim.lsp.codelens
local is_automatic = codelens.enable ~= nil -- since 0.12

--- 0.12 asks 200 ms after an edit. Coming later leaves edits to it, which does not flicker.
local delay_ms = is_automatic and 300 or 0
local timer = assert(vim.uv.new_timer())

--- The name under which each buffer's lenses were last drawn anew.
---@type table<integer, string>
local names = {}

---@param lenses lsp.CodeLens[]
---@return table<string, true>
local function set_of(lenses)
  local set = {}
  for _, lens in ipairs(lenses) do
    set[lens.range.start.line .. lens.command.title] = true
  end
  return set
end

---@type lsp.Handler
local function redraw_if_stale(err, lenses, context)
  local buf = assert(context.bufnr)
  if err or not vim.api.nvim_buf_is_loaded(buf) or not codelens.is_enabled({ bufnr = buf }) then
    return
  end
  local known = vim.tbl_map(function(found) return found.lens end, codelens.get({ bufnr = buf, client_id = context.client_id }))
  local name = vim.api.nvim_buf_get_name(buf)
  if name ~= names[buf] or not vim.deep_equal(set_of(known), set_of(lenses or {})) then
    names[buf] = name
    codelens.enable(false, { bufnr = buf })
    codelens.enable(true, { bufnr = buf })
  end
end

local function refresh_visible()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'skillsp' })) do
    for _, buf in ipairs(vim.fn.tabpagebuflist()) do
      if names[buf] and client.attached_buffers[buf] then
        local params = { textDocument = { uri = vim.uri_from_bufnr(buf) } }
        client:request('textDocument/codeLens', params, is_automatic and redraw_if_stale or codelens.on_codelens, buf)
      end
    end
  end
end

local function refresh_soon()
  timer:start(delay_ms, 0, vim.schedule_wrap(refresh_visible))
end

--- 0.12 draws a lens above its line. For the first line it makes room in the current window, whichever that is.
local function make_room()
  vim.cmd.redraw()
  for _, win in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    local buf = vim.api.nvim_win_get_buf(win)
    if (names[buf] or vim.bo[buf].filetype:match('^skillsp')) and vim.fn.line('w0', win) == 1 and not vim.wo[win].diff then
      local room = vim.api.nvim_win_text_height(win, { start_row = 0, end_row = 0 }).fill
      vim.api.nvim_win_call(win, function() vim.fn.winrestview({ topfill = room }) end)
    end
  end
end

local group = vim.api.nvim_create_augroup('skillsp.lenses', {})
vim.api.nvim_create_autocmd('User', { group = group, pattern = 'SkillspChanged', callback = refresh_soon })
vim.api.nvim_create_autocmd({ 'BufWinEnter', 'TabEnter' }, { group = group, callback = refresh_soon })
vim.api.nvim_create_autocmd('LspRequest', {
  group = group,
  callback = function(event)
    local request = event.data.request
    if is_automatic and names[event.buf] and request.method == 'textDocument/codeLens' and request.type == 'complete' then
      vim.schedule(make_room)
    end
  end,
})

---@param buf integer
function M.show(buf)
  names[buf] = names[buf] or vim.api.nvim_buf_get_name(buf)
  if is_automatic then
    codelens.enable(true, { bufnr = buf })
  end
  refresh_soon()
end

return M
