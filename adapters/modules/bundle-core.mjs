// A step of the build, after tsc. Node pays for each module that it loads, and V8 for each use of a module's
// bindings, which it never takes for constants. So each layer moves into one function, in one file. Each module
// leaves one that exports the same from there, so that every entry point shares one copy.
import { realpathSync, writeFileSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'
import { argv } from 'node:process'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'

const root = realpathSync(argv[2] ?? 'dist')

const specifier = (from, file) =>
  `./${relative(dirname(from), file).replaceAll(sep, '/')}`.replace('./../', '../')

const survey = async (options) => (await build({ ...options, write: false, metafile: true })).metafile

const reexport = (pairs, from) =>
  `export { ${pairs.map((pair) => pair.join(' as ')).join(', ')} } from '${from}'\n`

/** Stands in for each library and each file outside the bundle, with constants. `imports` gains its path. */
const othersStayApart = (isInside, imports) => ({
  name: 'others-stay-apart',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./ }, ({ path, kind, resolveDir }) => {
      if (kind === 'entry-point') return undefined
      const target = path.startsWith('.') ? join(resolveDir, path) : path
      if (isInside(target)) return undefined
      const name = isAbsolute(target) ? relative(root, target).replaceAll(sep, '/') : target
      imports.set(name, target)
      return { path: name, namespace: 'apart', sideEffects: false }
    })
    onLoad({ filter: /./, namespace: 'apart' }, async ({ path }) => {
      const target = imports.get(path)
      const loaded = await import(isAbsolute(target) ? pathToFileURL(target).href : target)
      // Newer Node versions also give a CommonJS module an export named `module.exports`.
      const names = Object.keys(loaded).filter((name) => name !== 'module.exports')
      const constant = (name) =>
        `const _${name} = /* @__PURE__ */ imported('${path}', '${name}'); export { _${name} as ${name} }`
      return { contents: names.map(constant).join('\n') }
    })
  },
})

function importsOf(outfile, imports) {
  const names = [...imports.keys()].sort()
  const from = (target) => (isAbsolute(target) ? specifier(outfile, target) : target)
  return [
    ...names.map((name, index) => `import * as module${index} from '${from(imports.get(name))}'`),
    `const modules = { ${names.map((name, index) => `'${name}': module${index}`).join(', ')} }`,
    'const imported = (path, name) => modules[path][name];',
  ].join('\n')
}

/** Bundles what `entry` loads from its own folder, but for the subfolder `apart`. Nothing that it imports may import it. */
async function bundle(entry, apart) {
  const folder = dirname(join(root, entry))
  const outfile = join(folder, 'bundle.js')
  const isInside = (file) =>
    file.startsWith(folder + sep) && !(apart && file.startsWith(join(folder, apart, sep)))
  const imports = new Map()
  const common = { absWorkingDir: folder, platform: 'node', format: 'esm', target: 'node20', charset: 'utf8' }
  const bundling = { ...common, bundle: true, plugins: [othersStayApart(isInside, imports)], outfile }

  const { inputs } = await survey({ ...bundling, entryPoints: [join(root, entry)] })
  const entryPoints = Object.keys(inputs).filter((name) => !name.startsWith('apart:'))
  const { outputs } = await survey({ ...common, entryPoints, outdir: 'unwritten' })
  const modules = Object.values(outputs).map(({ entryPoint, exports }, index) => ({
    file: join(folder, entryPoint),
    names: exports.map((name) => [name, `${name}$${index}`]),
  }))

  const contents = modules.map(({ file, names }) => reexport(names, specifier(outfile, file))).join('')
  const aliases = modules.flatMap(({ names }) => names.map(([, alias]) => alias))
  await build({
    ...bundling,
    stdin: { contents, resolveDir: folder },
    format: 'iife',
    globalName: 'bundled',
    banner: { js: importsOf(outfile, imports) },
    footer: { js: `export const { ${aliases.join(', ')} } = bundled` },
  })
  for (const { file, names } of modules) {
    const back = names.map((pair) => pair.toReversed())
    writeFileSync(file, reexport(back, specifier(file, outfile)))
  }
}

// The command line needs a few of `objects` before it knows whether it needs the rest.
await bundle('core/index.js', 'objects')
await bundle('core/runtime/host.js')
await bundle('sim/apiserver/server.js')
await bundle('sim/index.js', 'apiserver')
