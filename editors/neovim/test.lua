-- Run by .ci/editors, with cgtproof.lua as the whole configuration and an empty folder to work in.

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "never happened: " .. what)
end

local function codes()
  return table.concat(vim.tbl_map(function(found) return found.code end, vim.diagnostic.get(0)), " ")
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

local function go_to(number, text)
  vim.api.nvim_win_set_cursor(0, { number, assert(line(number):find(text, 1, true), text) - 1 })
end

local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
end

local function session()
  vim.fn.writefile({ "game half = {0|1}" }, "games.cgp")
  vim.fn.writefile({ 'import "games.cgp"', "proof 𝔭:0->half+half=[|]" }, "main.cgp")
  vim.cmd.edit("main.cgp")
  await("a diagnostic", function() return codes() == "E0203" end)
  assert(line(2):sub(vim.diagnostic.get(0)[1].col + 1) == "[|]", "the diagnostic is at the wrong column")

  vim.cmd.normal("gcc")
  assert(line(1) == '# import "games.cgp"', "commenting a line gave: " .. line(1))
  vim.cmd.normal("gcc")

  go_to(2, "[")
  act("Add the missing replies")
  await("two holes", function() return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.WARN }) == 2 end)
  for left = 1, 0, -1 do
    go_to(2, "?")
    act("Fill the hole")
    await("a hole is filled", function() return #vim.diagnostic.get(0) == left end)
  end

  vim.lsp.buf.format({ timeout_ms = 60000 })
  assert(vim.startswith(line(2), "proof 𝔭 : 0 -> half + half = [ | <1 + half> => σ<"), line(2))
  vim.cmd.write()
  assert(vim.system({ "cgtproof", "check", "main.cgp" }):wait().code == 0, "the saved file does not check")

  go_to(2, "+")
  vim.lsp.buf.hover()
  await("a hover", function() return vim.b.lsp_floating_preview ~= nil end)
  local shown = table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, true))
  assert(shown:find("1, so Left wins", 1, true), shown)

  vim.fn.writefile({ "game other = 0" }, "games.cgp")
  await("a change on disk reaches the importer", function() return #vim.diagnostic.get(0) > 0 end)
  vim.fn.writefile({ "game half = {0|1}" }, "games.cgp")
  await("so does the change back", function() return #vim.diagnostic.get(0) == 0 end)

  go_to(2, "half")
  vim.lsp.buf.definition()
  await("a jump to the import", function() return vim.fn.expand("%:t") == "games.cgp" end)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { "game other = 0" })
  local main = vim.fn.bufnr("main.cgp")
  await("an unsaved edit reaches the importer", function() return #vim.diagnostic.get(main) > 0 end)
end

local succeeded, failure = pcall(session)
io.stdout:write(succeeded and "Neovim works with the server.\n" or failure .. "\n")
vim.cmd(succeeded and "quitall!" or "cquit!")
