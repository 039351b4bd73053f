-- Shows the end of the log that Neovim keeps for all language servers.
local render = require('skillsp.render')

local M = {}

local max_lines = 500

---@param subject skillsp.Subject
function M.open(subject)
  local path = vim.lsp.log.get_filename()
  require('skillsp.view').open({
    name = 'log',
    subject = subject,
    offline = true,
    ask = function(_, done) done(nil, vim.fn.filereadable(path) == 1 and vim.fn.readfile(path, '', -max_lines) or {}) end,
    rows = function(lines)
      local link = { lines = { { { text = 'The whole log: ', tone = 'faint' }, { text = path, uri = vim.uri_from_fname(path) } } } }
      return vim.list_extend(vim.tbl_map(render.note, lines), { link }), 'Log'
    end,
  })
  vim.cmd('normal! G')
end

return M
