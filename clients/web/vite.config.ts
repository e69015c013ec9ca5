import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { transformAsync } from "@babel/core";
import { lingui } from "@lingui/vite-plugin";
import { defineConfig, type Plugin } from "vite";

const server = "http://127.0.0.1:8000";
const outDir = "../../server/turbo_server/web/static";
const target = ["chrome87", "safari15", "firefox115"];

/** Turns `t`, `msg` and `<Trans>` into calls to src/i18n. Babel sees only the files that have them. */
const linguiMacros: Plugin = {
  name: "lingui-macros",
  enforce: "pre",
  async transform(source, filename) {
    if (!/\.tsx?$/.test(filename) || !/from "@lingui\/\w+\/macro"/.test(source)) return null;
    return transformAsync(source, {
      filename,
      configFile: false,
      sourceMaps: true,
      parserOpts: { plugins: filename.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
      plugins: ["@lingui/babel-plugin-lingui-macro"],
    });
  },
};

const plugins = [linguiMacros, lingui({ failOnCompileError: true })];

/** The server sends these copies to every browser that accepts them. */
const compressedCopies: Plugin = {
  name: "compressed-copies",
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(js|css)$/.test(name)))
      writeFileSync(`${dir}/${name}.gz`, gzipSync(readFileSync(`${dir}/${name}`), { level: 9 }));
  },
};

const game = defineConfig({
  base: "./", // so that the page works under any path
  // Screens share styles, so these stay in one sheet, whichever scripts are fetched.
  build: { outDir, target, emptyOutDir: true, assetsInlineLimit: 0, cssCodeSplit: false },
  plugins: [...plugins, compressedCopies],
  esbuild: { jsx: "automatic", jsxImportSource: "preact" }, // tsconfig.json does not cover the tests
  server: { proxy: { "/api": { target: server }, "/ws": { target: server, ws: true } } },
  test: { setupFiles: ["test/inEnglish.ts"] },
});

// The replay player that a league copies beside its results. It is a classic script with its
// fonts inside its styles, because a page that is opened from a disk may load no module or font.
const player = defineConfig({
  publicDir: false,
  plugins,
  build: {
    outDir: `${outDir}/player`,
    target,
    emptyOutDir: true,
    lib: {
      entry: "src/leaguePlayer.tsx",
      name: "player",
      formats: ["iife"],
      fileName: () => "player.js",
      cssFileName: "player",
    },
  },
  define: { "process.env.NODE_ENV": '"production"' },
});

export default defineConfig(({ mode }) => (mode === "player" ? player : game));
