-- Finds, starts and asks the server.
local subjects = require('skillsp.subject')

local M = {}

M.not_running = 'skillsp is not running. Run :Skillsp restart, or see :Skillsp log.'

local timeout_ms = 10000

--- The roots that a restart serves again, even if no file is open in them.
---@type table<string, true>
local started = {}

--- Says that the server's answers may be out of date.
function M.changed()
  vim.api.nvim_exec_autocmds('User', { pattern = 'SkillspChanged', modeline = false })
end

--- Neovim clears a server's diagnostics only in the files that were open, so the next server's would be doubles.
---@param id integer
function M.exited(id)
  vim.diagnostic.reset(vim.lsp.diagnostic.get_namespace(id))
  M.changed()
end

---@param filter? { bufnr?: integer, id?: integer }
---@return vim.lsp.Client[]
local function running(filter)
  local clients = vim.lsp.get_clients(vim.tbl_extend('force', { name = 'skillsp' }, filter or {}))
  return vim.tbl_filter(function(client) return not client:is_stopped() end, clients)
end

---@param path string
---@return vim.lsp.Client? client the one with the nearest root above the path
function M.around(path)
  local nearest
  for _, client in ipairs(running()) do
    local contains = client.root_dir and vim.fs.relpath(client.root_dir, path)
    if contains and (not nearest or #client.root_dir > #nearest.root_dir) then
      nearest = client
    end
  end
  return nearest
end

--- Is like vim.fs.root, which takes a $NAME in the path for a variable.
---@param path string
---@return string?
function M.git_root(path)
  for dir in vim.fs.parents(vim.fs.joinpath(path, '.git')) do
    if vim.uv.fs_stat(vim.fs.joinpath(dir, '.git')) then
      return dir
    end
  end
end

--- Returns the server of a file or, failing that, the one that last answered about it, or that of the current folder.
---@param subject skillsp.Subject
---@return vim.lsp.Client?
function M.find(subject)
  local path = subjects.path(subject)
  local client = subject.buf and running({ bufnr = subject.buf })[1] or path and M.around(path)
    or subject.client_id and running({ id = subject.client_id })[1] or M.around(vim.fn.getcwd())
  subject.client_id = client and client.id
  return client
end

--- Starts a server, unless it runs, and does not wait for it.
---@param root? string
---@return vim.lsp.Client?
function M.start(root)
  local config = vim.deepcopy(vim.lsp.config.skillsp)
  config.root_dir = root
  config.on_init = vim.iter({ M.changed, config.on_init }):flatten():totable()
  local id = vim.lsp.start(config, { attach = false, reuse_client = config.reuse_client })
  return id and vim.lsp.get_client_by_id(id)
end

---@param client? vim.lsp.Client
---@return boolean
local function comes_up(client)
  return client ~= nil and vim.wait(timeout_ms, function() return client.initialized or client:is_stopped() end, 10) and not client:is_stopped()
end

---@param client vim.lsp.Client
local function stop(client)
  client:stop()
  if not vim.wait(2000, client.rpc.is_closing, 10) then
    client:stop(true)
  end
  vim.wait(2000, function() return not vim.lsp.get_client_by_id(client.id) end, 10)
end

local function attach_open_files()
  for _, buf in ipairs(vim.tbl_filter(vim.api.nvim_buf_is_loaded, vim.api.nvim_list_bufs())) do
    vim.api.nvim_exec_autocmds('FileType', { group = 'nvim.lsp.enable', buffer = buf, modeline = false })
  end
end

--- Moves the open files below a new root from the server without a root, or both would report on them.
---@param root string
local function take_over(root)
  local rootless = vim.iter(running()):find(function(client) return not client.root_dir end)
  local function is_below(buf)
    return vim.fs.relpath(root, vim.api.nvim_buf_get_name(buf)) ~= nil
  end
  if rootless and vim.iter(vim.tbl_keys(rootless.attached_buffers)):any(is_below) then
    stop(rootless)
    attach_open_files()
  end
end

--- Is like find, but starts the server of the current project if need be.
---@param subject skillsp.Subject
---@return vim.lsp.Client
function M.get(subject)
  local client = M.find(subject)
  if client then
    return client
  end
  local root = M.git_root(vim.fs.normalize(vim.fn.getcwd(), { expand_env = false })) or vim.fn.getcwd()
  started[root] = true
  client = M.start(root)
  if not comes_up(client) then
    error('skillsp failed to start; see :checkhealth skillsp', 0)
  end
  take_over(root)
  return client
end

--- Waits for an answer, and raises an error if there is none.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@return any
function M.ask(client, method, params)
  local answer, failure = client:request_sync(method, params, timeout_ms)
  if not answer or answer.err then
    error('skillsp: ' .. (answer and answer.err.message or failure or 'the server did not respond'), 0)
  end
  return answer.result
end

--- Asks without waiting, and starts no server. If the server exits first, `done` is not called.
---@param subject skillsp.Subject
---@param method string
---@param params table
---@param done fun(failure?: string, result: any)
---@return fun() cancel
function M.send(subject, method, params, done)
  local client = M.find(subject)
  local sent, id
  if client then
    sent, id = client:request(method, params, function(err, result) done(err and err.message, result) end)
  end
  if not sent then
    done(M.not_running)
  end
  return function()
    if client and id and client.requests[id] then
      client:cancel_request(id)
    end
  end
end

--- Changes settings for the servers that run, and for those that start later.
---@param settings table
function M.configure(settings)
  local change = { skillsp = settings }
  vim.lsp.config('skillsp', { settings = change })
  for _, client in ipairs(running()) do
    client.settings = vim.tbl_deep_extend('force', client.settings, change)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

--- Stops the servers, and starts them again for the open files and views.
function M.restart()
  for _, client in ipairs(running()) do
    if client.root_dir then
      started[client.root_dir] = true
    end
    stop(client)
  end
  for root in pairs(started) do
    comes_up(M.start(root)) -- a file outside git joins only a server that is up
  end
  attach_open_files()
end

return M
