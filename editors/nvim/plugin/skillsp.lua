if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('skillsp needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

vim.lsp.enable('skillsp')

local actions = {
  'explain', 'summary', 'audit', 'installed', 'skills', 'plugins', 'match', 'test', 'key', 'fix', 'move', 'new', 'restart', 'log',
}

--- The words that may follow the start of a command.
local next_words = { [''] = actions, skills = { 'not-listed' }, test = { 'model', 'stop' }, ['test model'] = { 'all' }, key = { 'clear' } }

---@param typed string the word at the cursor
---@param line string
---@param cursor integer
---@return string[]
local function complete(typed, line, cursor)
  local before = vim.trim(line:sub(1, cursor - #typed):gsub('^.-Sk%a*', ''):gsub('%s+', ' '))
  if before == 'audit' then
    return vim.fn.getcompletion(typed, 'file')
  end
  local words = before == 'new' and require('skillsp.create').runtimes or next_words[before] or {}
  return vim.tbl_filter(function(word) return vim.startswith(word, typed) end, words)
end

vim.api.nvim_create_user_command('Skillsp', function(command)
  local action, rest = vim.trim(command.args):match('^(%S*)%s*(.*)$')
  if vim.list_contains(actions, action) then
    require('skillsp').try(require('skillsp')[action], rest)
  else
    vim.notify('skillsp: choose a subcommand: ' .. table.concat(actions, ', '), vim.log.levels.ERROR)
  end
end, { nargs = '*', desc = 'Ask skillsp about the skills', complete = complete })

vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('skillsp', {}),
  callback = function(event)
    if vim.lsp.get_client_by_id(event.data.client_id).name == 'skillsp' and vim.g.skillsp_lenses ~= false then
      require('skillsp.lenses').show(event.buf)
    end
  end,
})
