// A step of the build, after tsc. Node pays for each module that it loads, so each layer moves into one file. Each
// module leaves one that exports the same from there, so that every entry point shares one copy.
import { realpathSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { argv } from 'node:process'
import { build } from 'esbuild'

const root = realpathSync(argv[2] ?? 'dist')

const specifier = (from, file) =>
  `./${relative(dirname(from), file).replaceAll(sep, '/')}`.replace('./../', '../')

const survey = async (options) => (await build({ ...options, write: false, metafile: true })).metafile

const reexport = (pairs, from) =>
  `export { ${pairs.map((pair) => pair.join(' as ')).join(', ')} } from '${from}'\n`

/** Bundles what `entry` loads from its own folder, but for the subfolder `apart`. */
async function bundle(entry, apart) {
  const folder = dirname(join(root, entry))
  const outfile = join(folder, 'bundle.js')
  const othersStayApart = {
    name: 'others-stay-apart',
    setup({ onResolve }) {
      onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
        const file = join(resolveDir, path)
        const staysApart =
          !file.startsWith(folder + sep) || (apart && file.startsWith(join(folder, apart, sep)))
        return staysApart ? { path: specifier(outfile, file), external: true } : undefined
      })
    },
  }
  const common = { absWorkingDir: folder, platform: 'node', format: 'esm', target: 'node20', charset: 'utf8' }
  const bundling = { ...common, bundle: true, packages: 'external', plugins: [othersStayApart], outfile }

  const entryPoints = Object.keys((await survey({ ...bundling, entryPoints: [join(root, entry)] })).inputs)
  const { outputs } = await survey({ ...common, entryPoints, outdir: 'unwritten' })
  const modules = Object.values(outputs).map(({ entryPoint, exports }, index) => ({
    file: join(folder, entryPoint),
    names: exports.map((name) => [name, `${name}$${index}`]),
  }))

  const contents = modules.map(({ file, names }) => reexport(names, specifier(outfile, file))).join('')
  await build({ ...bundling, stdin: { contents, resolveDir: folder } })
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
