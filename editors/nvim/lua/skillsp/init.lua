local M = {}

---@return vim.lsp.Client
local function client()
  return vim.lsp.get_clients({ name = 'skillsp', bufnr = 0 })[1]
    or vim.lsp.get_clients({ name = 'skillsp' })[1]
    or error('skillsp is not running; open a skill, or see :checkhealth skillsp', 0)
end

--- Starts the server for the current project, unless it runs.
---@return vim.lsp.Client
local function started()
  local root = vim.fs.root(vim.fn.getcwd(), '.git') or vim.fn.getcwd()
  local id = vim.lsp.start(vim.tbl_extend('force', vim.lsp.config.skillsp, { root_dir = root }), { attach = false })
  local server = id and vim.lsp.get_client_by_id(id)
  if not server or not vim.wait(10000, function() return server.initialized end) then
    error('skillsp failed to start; see :checkhealth skillsp', 0)
  end
  return server
end

---@param method string
---@param params table
---@param server? vim.lsp.Client
---@return any
local function ask(method, params, server)
  local answer, failure = (server or client()):request_sync(method, params, 10000, 0)
  if not answer or answer.err then
    error('skillsp: ' .. (answer and answer.err.message or failure or 'the server did not respond'), 0)
  end
  return answer.result
end

--- Shows a report, in a window that later reports reuse.
---@param text string
local function report(text)
  local window = vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(win)
    return vim.bo[vim.api.nvim_win_get_buf(win)].filetype == 'skillsp'
  end)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, vim.split(text, '\n', { trimempty = true }))
  vim.bo[buf].modifiable, vim.bo[buf].modeline, vim.bo[buf].bufhidden, vim.bo[buf].filetype = false, false, 'wipe', 'skillsp'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buf })
  window = window or vim.api.nvim_open_win(buf, false, { split = 'below' })
  vim.api.nvim_win_set_buf(window, buf)
  vim.api.nvim_set_current_win(window)
  vim.wo[window][0].linebreak, vim.wo[window][0].breakindent = true, true
end

--- Says why the current skill does or does not show up.
function M.explain()
  report(ask('skillsp/explain', { uri = vim.uri_from_bufnr(0) }))
end

--- Shows the list of skills that the model gets, and its cost.
function M.summary()
  report(ask('skillsp/summary', { uri = vim.uri_from_bufnr(0) }))
end

--- Lists what a skill may do. It starts the server if need be.
---@param path? string a folder, a ZIP or a skill's file; the default is the current file
function M.audit(path)
  path = path and path ~= '' and vim.fs.abspath(vim.fs.normalize(path, { expand_env = false })) or vim.api.nvim_buf_get_name(0)
  if path == '' then
    error('skillsp: open a skill, or run :Skillsp audit PATH', 0)
  end
  local server = vim.lsp.get_clients({ name = 'skillsp', bufnr = 0 })[1] or started()
  report(ask('workspace/executeCommand', { command = 'skillsp.audit', arguments = { { uri = vim.uri_from_fname(path) } } }, server))
end

--- Shows the skills that the runtimes on this machine have. It starts the server if need be.
function M.installed()
  local server = vim.lsp.get_clients({ name = 'skillsp', bufnr = 0 })[1] or started()
  report(ask('skillsp/installed', vim.empty_dict(), server))
end

--- Ranks the listed skills by the words that they share with a request.
---@param request string what a user would type to the agent
function M.match(request)
  if request == '' then
    error('skillsp: usage is :Skillsp match REQUEST', 0)
  end
  -- In the last answer, ask about the same file again.
  local uri = vim.b.skillsp_subject or vim.uri_from_bufnr(0)
  report(ask('workspace/executeCommand', { command = 'skillsp.match', arguments = { { request = request, uri = uri } } }).text)
  vim.b.skillsp_subject = uri
end

--- Applies the fixes that have one right answer.
function M.fix()
  vim.lsp.buf.code_action({ context = { only = { 'source.fixAll.skillsp' }, diagnostics = {} }, apply = true })
end

--- Creates a skill in the current project. It starts the server if need be.
---@param words string "RUNTIME NAME DESCRIPTION"
function M.new(words)
  local runtime, name, description = words:match('^(%S+)%s+(%S+)%s+(.+)$')
  if not runtime then
    error('skillsp: usage is :Skillsp new RUNTIME NAME DESCRIPTION', 0)
  end
  local server = started()
  local request = { runtime = runtime, name = name, description = description, lang = vim.v.lang:match('^zh') }
  local made = ask('workspace/executeCommand', { command = 'skillsp.new', arguments = { request } }, server)
  vim.cmd.edit(vim.fn.fnameescape(vim.uri_to_fname(made[1])))
end

--- Moves the current file, and updates the references to it.
---@param to string a path; a relative one starts at the file's folder
function M.move(to)
  if to == '' then
    error('skillsp: usage is :Skillsp move PATH', 0)
  end
  local from = vim.api.nvim_buf_get_name(0)
  to = vim.fs.normalize(to)
  if vim.fn.isabsolutepath(to) == 0 then
    to = vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(from), to), { expand_env = false })
  end
  if vim.uv.fs_stat(to) then
    error('skillsp: ' .. to .. ' already exists', 0)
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
