vim.filetype.add({ extension = { cgp = "cgp" } })
vim.api.nvim_create_autocmd("FileType", { pattern = "cgp", command = [[setlocal commentstring=#\ %s]] })
vim.lsp.config("cgtproof", { cmd = { "cgtproof", "lsp" }, filetypes = { "cgp" } })
vim.lsp.enable("cgtproof")
