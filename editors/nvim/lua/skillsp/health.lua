local M = {}

function M.check()
  vim.health.start('skillsp')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('skillsp needs Neovim 0.11 or later')
  end
  local program = vim.lsp.config.skillsp.cmd[1]
  if vim.fn.executable(program) == 0 then
    return vim.health.error(program .. ' is not on the PATH', 'Install it as the README of skillsp says, or set cmd; see :help skillsp-settings')
  end
  local version = vim.system({ program, 'version' }, { text = true }):wait(5000)
  if version.code ~= 0 then
    return vim.health.error(program .. ' failed to run: ' .. (version.stderr or ''))
  end
  vim.health.ok(vim.trim(version.stdout) .. ' at ' .. vim.fn.exepath(program))
  local clients = vim.lsp.get_clients({ name = 'skillsp' })
  for _, client in ipairs(clients) do
    vim.health.ok('serving ' .. (client.root_dir or 'files outside git'))
  end
  if #clients == 0 then
    vim.health.info('the server is not running; it starts when you open a skill')
  end
end

return M
