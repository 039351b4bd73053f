-- What the scripts share.
local M = {}

function M.await(what, done)
  assert(vim.wait(20000, done, 10), 'gave up waiting for ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get()))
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
