// A step of the build, after tsc: replaces the compiled bare-fleet.js with a bundle.
import { join } from 'node:path'
import { argv } from 'node:process'
import { build } from 'esbuild'

const folder = join(argv[2] ?? 'dist', 'adapters', 'server')

/** Libraries stay outside the bundle, and each is loaded when one of its exports is first read. */
const librariesOnFirstUse = {
  name: 'libraries-on-first-use',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
      if (kind === 'entry-point') return undefined
      const isDeferred = kind === 'import-statement' && !path.startsWith('node:')
      return isDeferred ? { path, namespace: 'library' } : { path, external: true }
    })
    onLoad({ filter: /./, namespace: 'library' }, async ({ path }) => {
      const library = `require(${JSON.stringify(path)})`
      // Newer Node versions also give a CommonJS module an export named `module.exports`.
      const names = Object.keys(await import(path)).filter(
        (name) => name !== 'default' && name !== 'module.exports',
      )
      if (names.length === 0) return { contents: `module.exports = ${library}` }
      const getters = names.map((name) => `get ${name}() { return load().${name} }`)
      // esbuild copies a module's own keys for each importer, but takes over its prototype at no cost.
      return {
        contents: `let loaded; const load = () => (loaded ??= ${library}); module.exports = Object.create({ ${getters.join()} })`,
      }
    })
  },
}

await build({
  entryPoints: [join(folder, 'bare-fleet.js')],
  outdir: folder,
  allowOverwrite: true,
  bundle: true,
  splitting: true,
  chunkNames: 'bare-fleet/[name]-[hash]',
  platform: 'node',
  format: 'esm',
  minifyWhitespace: true,
  lineLimit: 200,
  target: 'node20',
  banner: {
    js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
  },
  plugins: [librariesOnFirstUse],
})
