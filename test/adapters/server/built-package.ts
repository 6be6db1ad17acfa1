import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { buildSync } from 'esbuild'

/** What `dist` holds, without types. It is inside node_modules, so that the bundles find their libraries. */
export function buildPackage(prefix = 'bundle-') {
  mkdirSync('node_modules/.cache', { recursive: true })
  const folder = mkdtempSync(resolve('node_modules/.cache', prefix))
  const manifest = { name: 'fleetwright', type: 'module', exports: { './package.json': './package.json' } }
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, version: '0', description: '' }))
  const entryPoints = ['core', 'sim', 'adapters'].flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => join(root, file)),
  )
  buildSync({ entryPoints, outbase: '.', outdir: folder })
  execFileSync(process.execPath, ['adapters/server/bundle.mjs', folder])
  execFileSync(process.execPath, ['adapters/modules/bundle-core.mjs', folder])
  return { folder, remove: () => rmSync(folder, { recursive: true }) }
}
