// A step of the build, after tsc: replaces the compiled bare-fleet.js with one file of all that a start needs.
// The other parts go into bare-fleet/, and import from that file what they share with it.
import { readFileSync, realpathSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { argv } from 'node:process'
import { build } from 'esbuild'

const root = realpathSync(argv[2] ?? 'dist')
const folder = join(root, 'adapters', 'server')
const entry = join(folder, 'bare-fleet.js')

/** Parts that many clusters never use, each with the functions through which it is reached. */
const REQUIRED_ON_FIRST_CALL = new Map([
  [join(root, 'core/documents/manifests.js'), ['parseManifests']],
  [join(root, 'sim/apiserver/cel/expression.js'), ['compileExpression']],
  [join(root, 'sim/apiserver/crd/definitions/validate-definition.js'), ['validateDefinition']],
  [join(root, 'sim/apiserver/pod-security/standards.js'), ['containersOf', 'violationsOf']],
  [join(root, 'sim/models/workload-models.js'), ['nodeModelsFor', 'optionalModelsFor']],
])

const parts = new Set(REQUIRED_ON_FIRST_CALL.keys())
const specifierOfPart = (file) => `./bare-fleet/${basename(file)}`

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

const partsStayApart = {
  name: 'parts-stay-apart',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ path, kind, namespace, resolveDir }) => {
      if (namespace === 'part') return { path, external: true }
      const file = join(resolveDir, path)
      if (REQUIRED_ON_FIRST_CALL.has(file)) return { path: file, namespace: 'part' }
      if (kind !== 'dynamic-import') return undefined
      parts.add(file)
      return { path: specifierOfPart(file), external: true }
    })
    // The simulator cannot await an import.
    onLoad({ filter: /./, namespace: 'part' }, ({ path }) => ({
      contents: [
        `let loaded; const load = () => (loaded ??= require('${specifierOfPart(path)}'))`,
        ...REQUIRED_ON_FIRST_CALL.get(path).map(
          (name) => `export const ${name} = (...all) => load().${name}(...all)`,
        ),
      ].join('\n'),
    }))
  },
}

const common = { absWorkingDir: root, platform: 'node', format: 'esm', target: 'node20' }
const bundling = {
  ...common,
  bundle: true,
  minify: true,
  // Node cannot require a module while it is importing it, and parts share modules. So each is required.
  supported: { 'dynamic-import': false },
  lineLimit: 200,
  banner: {
    js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
  },
}
const starting = { ...bundling, outfile: entry, plugins: [partsStayApart, librariesOnFirstUse] }

const survey = async (options) => (await build({ ...options, write: false, metafile: true })).metafile

const { inputs } = await survey({ ...starting, entryPoints: [entry], allowOverwrite: true })
// An index holds nothing but the exports of others.
const startFiles = Object.keys(inputs).filter((name) => !/^(part|library):|\/index\.js$/.test(name))
const { outputs } = await survey({ ...common, entryPoints: startFiles, outdir: 'unwritten' })
/** By file, each export with the name that it has in the bundle. */
const aliases = new Map(
  Object.values(outputs).map(({ entryPoint, exports }, index) => [
    join(root, entryPoint),
    exports.map((name) => [name, `${name}$${index}`]),
  ]),
)

const reexport = (pairs, from) =>
  `export { ${pairs.map((pair) => pair.join(' as ')).join(', ')} } from ${JSON.stringify(from)}`

const sharedComesFromStart = {
  name: 'shared-comes-from-start',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\.\/bare-fleet\.js$/ }, ({ path }) => ({ path, external: true }))
    onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
      if (!aliases.has(path)) return undefined
      const back = aliases.get(path).map((pair) => pair.toReversed())
      return { contents: reexport(back, '../bare-fleet.js') }
    })
  },
}

const { metafile } = await build({
  ...bundling,
  metafile: true,
  entryPoints: [...parts].map((file) => ({ in: file, out: basename(file, '.js') })),
  outdir: join(folder, 'bare-fleet'),
  splitting: true,
  plugins: [sharedComesFromStart, librariesOnFirstUse],
})

// Exporting no more than the parts import keeps the rest out of the start.
const texts = Object.keys(metafile.outputs).map((name) => readFileSync(join(root, name), 'utf8'))
const imported = new Set(texts.join('').match(/\w+\$\d+/g))
const exported = [...aliases].map(([file, pairs]) =>
  reexport(
    pairs.filter(([, alias]) => imported.has(alias)),
    `./${relative(folder, file)}`,
  ),
)
await build({
  ...starting,
  stdin: { contents: [`export * from './bare-fleet.js'`, ...exported].join('\n'), resolveDir: folder },
  allowOverwrite: true,
})
