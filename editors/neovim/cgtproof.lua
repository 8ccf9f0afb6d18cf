vim.filetype.add({ extension = { cgp = "cgp" } })
vim.lsp.config("cgtproof", { cmd = { "cgtproof", "lsp" }, filetypes = { "cgp" } })
vim.lsp.enable("cgtproof")
