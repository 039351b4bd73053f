local M = {}

---@return vim.lsp.Client
local function client()
  return vim.lsp.get_clients({ name = 'skillsp', bufnr = 0 })[1]
    or vim.lsp.get_clients({ name = 'skillsp' })[1]
    or error('skillsp is not running; open a skill, or see :checkhealth skillsp', 0)
end

---@param method string
---@param params table
---@return any
local function ask(method, params)
  local answer, failure = client():request_sync(method, params, 10000, 0)
  if not answer or answer.err then
    error('skillsp: ' .. (answer and answer.err.message or failure or 'no answer'), 0)
  end
  return answer.result
end

--- Moves the current file, and updates the references to it.
---@param to string a path; a relative one starts at the file's folder
function M.move(to)
  local from = vim.api.nvim_buf_get_name(0)
  to = vim.fs.normalize(to)
  if vim.fn.isabsolutepath(to) == 0 then
    to = vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(from), to), { expand_env = false })
  end
  if vim.uv.fs_stat(to) then
    error('skillsp: ' .. to .. ' exists already', 0)
  end
  local server, params = client(), { files = { { oldUri = vim.uri_from_fname(from), newUri = vim.uri_from_fname(to) } } }
  local edit = ask('workspace/willRenameFiles', params)
  if edit then
    vim.lsp.util.apply_workspace_edit(edit, server.offset_encoding)
  end
  vim.lsp.util.rename(from, to)
  server:notify('workspace/didRenameFiles', params)
end

return M
