-- Shows an edit that needs confirmation as one diff. Neovim itself asks once for each file, and shows no text.
local render = require('skillsp.render')

local M = {}

---@param uri string
---@return string[]
local function lines_of(uri)
  local path = vim.uri_to_fname(uri)
  if vim.fn.bufloaded(path) == 1 then
    return vim.api.nvim_buf_get_lines(vim.uri_to_bufnr(uri), 0, -1, true)
  end
  return vim.fn.filereadable(path) == 1 and vim.fn.readfile(path) or {}
end

--- The fixes of a rule do. A rename does not, and is left to Neovim.
---@param edit lsp.WorkspaceEdit
---@return boolean
local function replaces_whole_lines(edit)
  return vim.iter(edit.documentChanges):all(function(change)
    return change.edits ~= nil and vim.iter(change.edits):all(function(step) return step.range.start.character == 0 end)
  end)
end

---@param edit lsp.WorkspaceEdit
---@return string[]
local function diff_of(edit)
  local diff = {}
  for _, change in ipairs(edit.documentChanges) do
    local old = lines_of(change.textDocument.uri)
    table.insert(diff, '--- ' .. vim.fn.strtrans(vim.fn.fnamemodify(vim.uri_to_fname(change.textDocument.uri), ':.')))
    for _, step in ipairs(change.edits) do
      local first, last = step.range.start.line + 1, step.range['end'].line + math.min(1, step.range['end'].character)
      table.insert(diff, ('@@ line %d'):format(first))
      for number = first, last do
        table.insert(diff, '-' .. (old[number] or ''))
      end
      for line in step.newText:gsub('\r\n?', '\n'):gsub('[^\n]$', '%0\n'):gmatch('(.-)\n') do
        table.insert(diff, '+' .. line)
      end
    end
  end
  return diff
end

---@param edit lsp.WorkspaceEdit
---@param encoding string
local function apply(edit, encoding)
  for _, change in ipairs(edit.documentChanges) do
    for _, step in ipairs(change.edits) do
      step.annotationId = nil
    end
  end
  vim.lsp.util.apply_workspace_edit({ documentChanges = edit.documentChanges }, encoding)
  vim.notify(('skillsp changed %d file(s); :wall saves them'):format(#edit.documentChanges))
end

--- Handles workspace/applyEdit.
---@type lsp.Handler
function M.apply_edit(err, params, context)
  if not params.edit.changeAnnotations or not replaces_whole_lines(params.edit) then
    return vim.lsp.handlers['workspace/applyEdit'](err, params, context)
  end
  local encoding = assert(vim.lsp.get_client_by_id(context.client_id)).offset_encoding
  local diff = diff_of(params.edit)
  local buf = render.buffer('diff')
  render.fill(buf, vim.list_extend({ params.label .. ': <CR> applies, q discards', '' }, diff))
  vim.api.nvim_open_win(buf, true, { split = 'below' })
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buf })
  vim.keymap.set('n', '<CR>', function()
    vim.cmd.close()
    if vim.deep_equal(diff, diff_of(params.edit)) then
      apply(params.edit, encoding)
    else
      vim.notify('skillsp: the files have changed since the preview; choose the action again', vim.log.levels.WARN)
    end
  end, { buffer = buf })
  return { applied = false, failureReason = 'it waits for the user' }
end

return M
