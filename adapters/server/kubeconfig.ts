import { randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { isFields, jsonEqual, valueAt } from '../../core/objects/json/fields.js'
import { parseJson } from '../../core/objects/json/json-text.js'
import { causeOf } from '../files/file-error.js'

const USER = 'fleetwright'
/** An extension, because kubectl keeps those when it rewrites a file, and drops comments. */
const MARK = [{ name: 'fleetwright.dev/simulated', extension: { simulated: true } }]

export function kubeconfigOf(clusters: readonly { readonly name: string; readonly url: string }[]): string {
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': clusters[0]?.name,
    clusters: clusters.map(({ name, url }) => ({
      name,
      // There is no TLS to verify, but @kubernetes/client-node refuses plain HTTP without this.
      cluster: { server: url, 'insecure-skip-tls-verify': true, extensions: MARK },
    })),
    contexts: clusters.map(({ name }) => ({ name, context: { cluster: name, user: USER } })),
    users: [{ name: USER, user: {} }],
  }
  return `${JSON.stringify(config, undefined, 2)}\n`
}

async function parse(text: string): Promise<unknown> {
  try {
    return parseJson(text)
  } catch {
    const { parseDocument } = await import('yaml')
    const document = parseDocument(text)
    return document.errors.length === 0 ? document.toJS() : undefined
  }
}

/** Whether a file holds nothing but what `kubeconfigOf` gave. */
async function isOurs(text: string): Promise<boolean> {
  const config = await parse(text)
  if (!isFields(config)) return false
  const every = (list: unknown, holds: (item: unknown) => boolean): boolean =>
    Array.isArray(list) && list.length > 0 && list.every(holds)
  return (
    every(config.clusters, (item) => jsonEqual(valueAt(item, 'cluster', 'extensions'), MARK)) &&
    every(config.contexts, (item) => valueAt(item, 'context', 'user') === USER) &&
    jsonEqual(config.users, [{ name: USER, user: {} }])
  )
}

async function replace(path: string, text: string): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false })
  if (existing && !existing.isFile()) throw new Error('it is not a plain file')
  if (existing?.size && !(await isOurs(readFileSync(path, 'utf8')))) {
    throw new Error('it holds something that fleetwright serve did not write; name a new file')
  }
  const target = existing ? realpathSync(path) : path
  const draft = `${target}.${randomUUID()}`
  mkdirSync(dirname(target), { recursive: true })
  try {
    // A script that waits for the file must never read half of it.
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx' })
    renameSync(draft, target)
  } finally {
    rmSync(draft, { force: true })
  }
}

/** Writes a new file, or replaces one that is empty or came from here. */
export async function writeKubeconfig(file: string, workingFolder: string, text: string): Promise<void> {
  try {
    await replace(resolve(workingFolder, file), text)
  } catch (cause) {
    throw new Error(`cannot write ${file}: ${causeOf(cause)}`, { cause })
  }
}
