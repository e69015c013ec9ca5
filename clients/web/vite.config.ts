import { defineConfig } from "vite";

const server = "http://127.0.0.1:8000";
const outDir = "../../server/turbo_server/web/static";
const target = ["chrome87", "safari15", "firefox115"];

const game = defineConfig({
  base: "./", // so that the page works under any path
  build: { outDir, target, emptyOutDir: true, assetsInlineLimit: 0 },
  server: { proxy: { "/api": { target: server }, "/ws": { target: server, ws: true } } },
});

// The replay player that a league copies beside its results. It is a classic script with its
// fonts inside its styles, because a page that is opened from a disk may load no module or font.
const player = defineConfig({
  publicDir: false,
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
