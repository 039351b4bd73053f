if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('skillsp needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

vim.lsp.enable('skillsp')
