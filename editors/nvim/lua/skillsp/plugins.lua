-- Lets the user choose the plugins that count as installed.
local render = require('skillsp.render')
local server = require('skillsp.server')
local subjects = require('skillsp.subject')

local M = {}

--- The answer to skillsp/plugins.
---@class skillsp.Plugins
---@field text string
---@field plugins { name: string, folder: string, own: boolean, chosen: boolean }[]

---@param answer skillsp.Plugins
---@return boolean
local function are_all_chosen(answer)
  return vim.iter(answer.plugins):all(function(plugin) return plugin.chosen end)
end

---@param view skillsp.View
---@param name? string a plugin's, or * for all
local function toggle(view, name)
  if not name then
    return
  end
  local answer, all, names = view.answer, are_all_chosen(view.answer), {}
  for _, plugin in ipairs(answer.plugins) do
    if name == '*' then
      plugin.chosen = not all
    elseif name == plugin.name then
      plugin.chosen = not plugin.chosen
    end
    names[plugin.name] = plugin.chosen or nil
  end
  -- * also takes in the plugins that are added later.
  server.configure({ plugins = are_all_chosen(answer) and { '*' } or vim.tbl_keys(names) })
  view:draw()
end

---@param answer skillsp.Plugins
---@return skillsp.Row[], string
local function rows_of(answer)
  local title = 'Plugins to treat as installed'
  if #answer.plugins == 0 then
    return { render.note('No plugins were found.') }, title
  end
  local function row(name, chosen, label, detail)
    local box = chosen and { text = '[x] ', tone = 'good' } or { text = '[ ] ', tone = 'faint' }
    return { key = name, value = name, lines = { { box, { text = label }, { text = detail, tone = 'faint' } } } }
  end
  local rows = { row('*', are_all_chosen(answer), 'All plugins', '') }
  for _, plugin in ipairs(answer.plugins) do
    table.insert(rows, row(plugin.name, plugin.chosen, plugin.name, (plugin.own and ' · contains this file · ' or ' · ') .. plugin.folder))
  end
  local help = '<CR> ticks a plugin. The plugin that contains a file always counts. To keep a choice after you quit, see :help skillsp-settings.'
  return vim.list_extend(rows, { render.note('\n' .. vim.trim(answer.text .. '\n' .. help), 'faint') }), title
end

---@param subject skillsp.Subject
function M.open(subject)
  require('skillsp.view').open({
    name = 'plugins',
    subject = subject,
    ask = function(_, done) server.send(subject, 'skillsp/plugins', subjects.params(subject), done) end,
    rows = rows_of,
    keys = { ['<CR>'] = toggle },
  })
end

return M
