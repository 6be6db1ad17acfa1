// A process or thread that runs the sources spends seconds on compiling them, so the tests of a run share one build.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { buildSync } from 'esbuild'
import { inject } from 'vitest'
import manifest from '../package.json' with { type: 'json' }

/** Two workers may build at once. The first to finish is kept. */
function builtOnce(name: string, build: (folder: string) => void) {
  const folder = join(inject('builds'), name)
  if (existsSync(folder)) return folder
  const draft = mkdtempSync(`${folder}-`)
  build(draft)
  try {
    renameSync(draft, folder)
  } catch (thrown) {
    if (!existsSync(folder)) throw thrown
    rmSync(draft, { recursive: true })
  }
  return folder
}

/** A JavaScript file for each source file. */
export const compiledSources = () =>
  builtOnce('compiled', (folder) => {
    const exports = { './package.json': './package.json' }
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, exports }))
    const entryPoints = ['core', 'sim', 'adapters'].flatMap((root) =>
      readdirSync(root, { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.ts'))
        .map((file) => join(root, file)),
    )
    buildSync({ entryPoints, outbase: '.', outdir: folder })
  })

/** What `dist` holds, without types, under a name that a shell must quote. */
export const builtPackage = () =>
  builtOnce(`it's "bundled"`, (folder) => {
    cpSync(compiledSources(), folder, { recursive: true })
    execFileSync(process.execPath, ['adapters/server/bundle.mjs', folder])
    execFileSync(process.execPath, ['adapters/modules/bundle-core.mjs', folder])
  })

export const builtCommand = () => join(builtPackage(), 'adapters/cli/main.js')

/** The command line's `main`, for commands that start threads. */
export const builtMain = async (argv, io) =>
  (await import(pathToFileURL(join(builtPackage(), 'adapters/cli/program.js')).href)).main(argv, io)
