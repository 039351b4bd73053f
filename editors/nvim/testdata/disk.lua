-- Actions that create or move a file, and a file that is deleted. The disk is checked after each step.
local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')
local await, diagnostic, put_cursor_on = user.await, user.diagnostic, user.put_cursor_on

local function read(path)
  local file = io.open(path, 'rb')
  if file then
    local text = file:read('*a')
    file:close()
    return text
  end
end

local function on_disk(path, want)
  assert(read(path) == want, path .. ' holds ' .. vim.inspect(read(path)) .. ', not ' .. vim.inspect(want))
end

local function open(path)
  vim.cmd.edit(path)
  await('the server', function() return vim.lsp.get_clients({ name = 'skillsp', bufnr = 0 })[1] end)
end

local function choose(place, title)
  put_cursor_on(place)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
end

local function move_section(name, eol)
  local main, moved = '.claude/skills/' .. name .. '/SKILL.md', '.claude/skills/' .. name .. '/references/stock.md'
  local whole, copy = read(main), ('## Stock\n\nSimmer.\nStrain.\n'):gsub('\n', eol)
  local split = whole:gsub('Simmer.*Strain%.', 'Read [references/stock.md](references/stock.md).')
  open(main)
  choose('## Stock', 'Move this section')
  await('the move', function() return vim.fn.search('Read \\[references', 'cnw') > 0 end)
  for _, step in ipairs({
    { 'redraw', whole }, { 'write', split }, { 'undo', split }, { 'redo', split }, { 'wall', split }, { 'undo', split }, { 'write', whole },
  }) do
    vim.cmd('silent ' .. step[1])
    on_disk(main, step[2])
    on_disk(moved, copy)
  end
end

local function turn_into_folder()
  local flat, main = '.opencode/skills/toast.md', '.opencode/skills/toast/SKILL.md'
  local before = read(flat)
  open(flat)
  choose('name:', 'Turn into a folder')
  await('the folder', function() return vim.fn.expand('%:t') == 'SKILL.md' end)
  assert(read(main):find('Slice', 1, true), read(main))
  vim.cmd('silent wall')
  on_disk(flat, nil)
  on_disk(main, (before:gsub('toast/tips', 'tips')))
end

local function declare()
  open('jam/config/config.yaml')
  choose('sugar', 'Declare sugar')
  await('the schema', function() return vim.fn.expand('%:t') == 'schema.yaml' end)
  on_disk('jam/config/schema.yaml', 'sugar:\r\n  type: number\r\n')
end

local function delete_winner()
  open('.opencode/skills/rice/SKILL.md')
  local winner = vim.api.nvim_get_current_buf()
  open('.opencode/skill/rice/SKILL.md')
  await('the shadow', function() return diagnostic('skill-shadowed') end)
  vim.fn.delete('.opencode/skills/rice', 'rf')
  await('the shadow to go', function() return not diagnostic('skill-shadowed') end)
  vim.api.nvim_buf_set_lines(winner, -1, -1, true, { 'Again.' })
  await('the unsaved work to count', function() return diagnostic('skill-shadowed') end)
end

user.run(function()
  move_section('soup', '\r\n')
  move_section('stew', '\n')
  turn_into_folder()
  declare()
  delete_winner()
end)
