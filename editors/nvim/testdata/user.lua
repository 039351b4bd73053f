-- What the scripts share.
local M = {}

function M.await(what, done)
  if not vim.wait(20000, done, 10) then
    error(('gave up waiting for %s:\n%s\n%s'):format(what, M.screen(), vim.inspect(vim.diagnostic.get(0))))
  end
end

function M.screen()
  vim.cmd.redraw()
  local cells = {}
  for row = 1, vim.o.lines do
    for column = 1, vim.o.columns do
      table.insert(cells, vim.fn.screenstring(row, column))
    end
    table.insert(cells, '\n')
  end
  return table.concat(cells)
end

--- Waits until the screen shows each text, and none of those that start with "!".
function M.sees(...)
  local texts = { ... }
  M.await(table.concat(texts, ', '), function()
    local screen = M.screen()
    return vim.iter(texts):all(function(text) return (screen:find(text:gsub('^!', ''), 1, true) == nil) == vim.startswith(text, '!') end)
  end)
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

function M.same(got, want)
  assert(vim.deep_equal(got, want), ('got %s, want %s\n%s'):format(vim.inspect(got), vim.inspect(want), M.screen()))
end

--- Collects the messages in the list that it returns.
function M.messages()
  local all = {}
  vim.notify = function(text) table.insert(all, text) end
  return all
end

function M.diagnostic(rule)
  return vim.iter(vim.diagnostic.get(0)):find(function(d)
    return d.source == 'skillsp' and d.code == rule
  end)
end

function M.put_cursor_on(text)
  assert(vim.fn.search('\\V' .. text, 'cw') > 0, text)
end

function M.run(session)
  local ok, failure = xpcall(session, debug.traceback)
  io.stdout:write(ok and 'passed' or failure, '\n')
  vim.cmd(ok and 'qall!' or 'cquit')
end

return M
