-- The file that a command or a view is about.
local M = {}

--- With a buffer, it follows that buffer through a rename. Without a URI, it is the project.
---@class skillsp.Subject
---@field uri? string
---@field buf? integer
---@field client_id? integer of the server that last answered about it

---@param buf integer
---@return skillsp.Subject? subject nil unless the buffer is a file
function M.of_buffer(buf)
  local name = vim.api.nvim_buf_get_name(buf)
  if vim.bo[buf].buftype == '' and name ~= '' and not name:match('^%a[%w+.-]+://') then
    return { buf = buf, uri = vim.uri_from_bufnr(buf) }
  end
end

---@param uri string
---@return skillsp.Subject
function M.of_uri(uri)
  local path = vim.uri_to_fname(uri)
  return vim.fn.bufloaded(path) == 1 and M.of_buffer(vim.fn.bufadd(path)) or { uri = uri }
end

--- Returns the current file or, in a view, the file that the view is about.
---@return skillsp.Subject
function M.current()
  return M.of_buffer(vim.api.nvim_get_current_buf()) or vim.b.skillsp_subject or {}
end

---@param subject skillsp.Subject
---@return string?
function M.uri(subject)
  if subject.buf and vim.api.nvim_buf_is_valid(subject.buf) then
    subject.uri = vim.uri_from_bufnr(subject.buf)
  end
  return subject.uri
end

---@param subject skillsp.Subject
---@return string?
function M.path(subject)
  local uri = M.uri(subject)
  return uri and M.path_of(uri)
end

--- The server and Neovim escape URIs differently, so files are compared by this path.
---@param uri string
---@return string
function M.path_of(uri)
  return vim.fs.normalize(vim.uri_to_fname(uri), { expand_env = false })
end

--- Returns the parameters of a request about a subject.
---@param subject skillsp.Subject
---@return { uri?: string }
function M.params(subject)
  local uri = M.uri(subject)
  return uri and { uri = uri } or vim.empty_dict()
end

return M
