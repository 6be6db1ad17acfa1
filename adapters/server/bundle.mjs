// A step of the build, after tsc: replaces the compiled bare-fleet.js with one file of all that a start needs.
// The other parts go into bare-fleet/, and import from that file what they share with it.
import { readFileSync, realpathSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { argv } from 'node:process'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'

const root = realpathSync(argv[2] ?? 'dist')
const folder = join(root, 'adapters', 'server')
const entry = join(folder, 'bare-fleet.js')

/** Parts that a start does not need. Each is reached through its functions alone, and is loaded by the first call. */
const REQUIRED_ON_FIRST_CALL = new Set(
  [
    'core/documents/manifests.js',
    'sim/apiserver/cel/expression.js',
    'sim/apiserver/crd/custom-kinds.js',
    'sim/apiserver/crd/definitions/read-schema.js',
    'sim/apiserver/crd/definitions/validate-definition.js',
    'sim/apiserver/crd/definitions/validate-rules.js',
    'sim/apiserver/discovery/api-groups.js',
    'sim/apiserver/kinds/admission/compile-condition.js',
    'sim/apiserver/kinds/admission/validate-webhooks.js',
    'sim/apiserver/kinds/pod/validation/security-conflicts.js',
    'sim/apiserver/kinds/pod/validation/spec.js',
    'sim/apiserver/kinds/pod/validation/update.js',
    'sim/apiserver/kinds/workloads/jobs/job-status.js',
    'sim/apiserver/patch/strategic.js',
    'sim/apiserver/pod-security/standards.js',
    'sim/apiserver/requests/writes/scale.js',
    'sim/apiserver/webhooks/match-conditions.js',
    'sim/models/workload-models.js',
    'sim/world/first-definitions.js',
  ].map((name) => join(root, name)),
)

const parts = new Set(REQUIRED_ON_FIRST_CALL)

/** Libraries stay outside the bundle, and each is loaded when one of its exports is first read. */
const librariesOnFirstUse = {
  name: 'libraries-on-first-use',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
      if (kind === 'entry-point') return undefined
      // To import one of Node's modules is to load all that its exports would load on first use.
      return kind === 'import-statement' ? { path, namespace: 'library' } : { path, external: true }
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

async function functionsOf(file) {
  const exported = Object.entries(await import(pathToFileURL(file).href))
  return exported.filter(([, value]) => typeof value === 'function').map(([name]) => name)
}

/** `partsFolder` is where the parts lie, as seen from what is being built. */
const partsStayApart = (partsFolder) => ({
  name: 'parts-stay-apart',
  setup({ onResolve, onLoad }) {
    const specifierOfPart = (file) => `${partsFolder}/${basename(file)}`
    onResolve({ filter: /^\./ }, ({ path, kind, namespace, resolveDir }) => {
      if (namespace === 'part') return { path, external: true }
      const file = join(resolveDir, path)
      if (REQUIRED_ON_FIRST_CALL.has(file)) return { path: file, namespace: 'part' }
      if (kind !== 'dynamic-import') return undefined
      parts.add(file)
      return { path: specifierOfPart(file), external: true }
    })
    // The simulator cannot await an import.
    onLoad({ filter: /./, namespace: 'part' }, async ({ path }) => ({
      contents: [
        `let loaded; const load = () => (loaded ??= require('${specifierOfPart(path)}'))`,
        ...(await functionsOf(path)).map(
          (name) => `export const ${name} = (...all) => load().${name}(...all)`,
        ),
      ].join('\n'),
    }))
  },
})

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
const starting = {
  ...bundling,
  outfile: entry,
  plugins: [partsStayApart('./bare-fleet'), librariesOnFirstUse],
}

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
  plugins: [sharedComesFromStart, partsStayApart('.'), librariesOnFirstUse],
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
