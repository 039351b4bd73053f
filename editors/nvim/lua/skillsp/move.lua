-- Moves a file, and updates the references to it.
local server = require('skillsp.server')

local M = {}

---@param to string a path; a relative one starts at the current file's folder
function M.move(to)
  local subject = require('skillsp.subject').of_buffer(vim.api.nvim_get_current_buf())
  if to == '' or not subject then
    error('skillsp: usage is :Skillsp move PATH, in the file to move', 0)
  end
  local from = vim.api.nvim_buf_get_name(0)
  to = vim.fs.normalize(to)
  if vim.fn.isabsolutepath(to) == 0 then
    to = vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(from), to), { expand_env = false })
  end
  if vim.uv.fs_stat(to) then
    error('skillsp: ' .. to .. ' already exists', 0)
  end
  local client, params = server.get(subject), { files = { { oldUri = vim.uri_from_fname(from), newUri = vim.uri_from_fname(to) } } }
  local edit = server.ask(client, 'workspace/willRenameFiles', params)
  if edit then
    vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
  end
  vim.lsp.util.rename(from, to)
  client:notify('workspace/didRenameFiles', params)
end

return M
