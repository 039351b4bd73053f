if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('skillsp needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

vim.lsp.enable('skillsp')

local actions = { 'explain', 'summary', 'audit', 'installed', 'match', 'fix', 'move', 'new' }

vim.api.nvim_create_user_command('Skillsp', function(command)
  local action, rest = command.args:match('^(%S*)%s*(.*)$')
  local ok, failure = false, 'skillsp: choose a subcommand: ' .. table.concat(actions, ', ')
  if vim.list_contains(actions, action) then
    ok, failure = pcall(require('skillsp')[action], rest)
  end
  if not ok then
    vim.notify(failure, vim.log.levels.ERROR)
  end
end, {
  nargs = '*',
  desc = 'Ask skillsp about the current skill',
  complete = function(typed, line)
    if line:match('^%S+%s+audit%s') then
      return vim.fn.getcompletion(typed, 'file')
    end
    return vim.tbl_filter(function(action)
      return vim.startswith(action, typed) and not line:match('^%S+%s+%S+%s')
    end, actions)
  end,
})

local group = vim.api.nvim_create_augroup('skillsp', {})

---@param buf integer
local function show_lenses(buf)
  if vim.lsp.codelens.enable then -- since 0.12
    return vim.lsp.codelens.enable(true, { bufnr = buf })
  end
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = buf }) -- first, as it sends the edit
    -- An evals file in another window follows the description.
    for _, shown in ipairs(vim.fn.tabpagebuflist()) do
      if shown ~= buf and vim.lsp.get_clients({ name = 'skillsp', bufnr = shown })[1] then
        vim.lsp.codelens.refresh({ bufnr = shown })
      end
    end
  end
  vim.api.nvim_clear_autocmds({ group = group, buffer = buf })
  vim.api.nvim_create_autocmd({ 'BufEnter', 'InsertLeave', 'TextChanged' }, { group = group, buffer = buf, callback = refresh })
  refresh()
end

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    if vim.lsp.get_client_by_id(event.data.client_id).name ~= 'skillsp' then
      return
    end
    require('skillsp.scripts').send_all()
    if vim.g.skillsp_lenses ~= false then
      show_lenses(event.buf)
    end
  end,
})
