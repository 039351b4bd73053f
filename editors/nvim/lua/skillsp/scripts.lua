-- Keeps the server up to date on the scripts of skills. It is not attached to them, because that
-- would set their 'omnifunc', 'tagfunc' and K, and have it take part in their renames.
local M = {}

--- `client`, `uri` and `version` say what a server has open.
---@alias skillsp.Script { root?: string, client?: vim.lsp.Client, uri?: string, version?: integer }

--- The followed buffers.
---@type table<integer, skillsp.Script>
local followed = {}

local line_ends = { unix = '\n', dos = '\r\n', mac = '\r' }

---@param buf integer
---@return string
function M.text_of(buf)
  local line_end = line_ends[vim.bo[buf].fileformat]
  local text = table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, true), line_end)
  return vim.bo[buf].endofline and text .. line_end or text
end

---@param script skillsp.Script
local function close(script)
  if script.client and not script.client:is_stopped() then
    script.client:notify('textDocument/didClose', { textDocument = { uri = script.uri } })
  end
  script.client = nil
end

---@param buf integer
local function send(buf)
  local script = followed[buf]
  if not script then
    return
  end
  local client = vim.iter(vim.lsp.get_clients({ name = 'skillsp' })):find(function(candidate)
    return candidate.root_dir == script.root and not candidate:is_stopped()
  end)
  local uri, version = vim.uri_from_bufnr(buf), vim.b[buf].changedtick
  if client ~= script.client or uri ~= script.uri then
    close(script)
  end
  if client and not script.client then
    local item = { uri = uri, languageId = vim.bo[buf].filetype, version = version, text = M.text_of(buf) }
    client:notify('textDocument/didOpen', { textDocument = item })
  elseif client and version ~= script.version then
    client:notify('textDocument/didChange', { textDocument = { uri = uri, version = version }, contentChanges = { { text = M.text_of(buf) } } })
  end
  script.client, script.uri, script.version = client, uri, version
end

local group = vim.api.nvim_create_augroup('skillsp.scripts', {})

-- A server may have just started.
vim.api.nvim_create_autocmd('User', {
  group = group,
  pattern = 'SkillspChanged',
  callback = function() vim.iter(vim.tbl_keys(followed)):each(send) end,
})

---@param buf integer
local function listen(buf)
  local function send_soon()
    vim.schedule(function() send(buf) end)
  end
  vim.api.nvim_buf_attach(buf, false, {
    on_lines = send_soon,
    on_reload = send_soon,
    on_detach = function()
      close(followed[buf])
      followed[buf] = nil
    end,
  })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buf })
  vim.api.nvim_create_autocmd('BufFilePost', { group = group, buffer = buf, callback = send_soon })
  vim.api.nvim_create_autocmd('BufWritePost', {
    group = group,
    buffer = buf,
    callback = function(event)
      send(buf)
      local script = followed[buf]
      if script and script.client then
        script.client:notify('textDocument/didSave', { textDocument = { uri = vim.uri_from_fname(event.match) } })
      end
    end,
  })
end

--- Sends a script and each later change. It starts the server if need be.
---@param buf integer
---@param root? string
function M.follow(buf, root)
  if not vim.api.nvim_buf_is_loaded(buf) then
    return
  end
  if not followed[buf] then
    followed[buf] = {}
    listen(buf)
  end
  followed[buf].root = root
  require('skillsp.server').start(root)
  send(buf)
end

return M
