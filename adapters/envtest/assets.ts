import { createHash, randomUUID } from 'node:crypto'
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { causeOf } from '../files/file-error.js'

type Scripts = Readonly<Record<string, string>>

const OWNER_ONLY = 0o700
const OTHERS_WRITE = 0o002
const GROUP_WRITES = 0o020
const STICKY = 0o1000

/** Unlike `shellQuote`, this holds in every `/bin/sh`. */
const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`

/** envtest looks for kubectl in this folder alone. Another such folder on the PATH must not start a loop. */
const KUBECTL = `#!/bin/sh
set -f
IFS=:
for folder in $PATH; do
  if [ -f "$folder/kubectl" ] && [ -x "$folder/kubectl" ] && [ ! -e "$folder/.fleetwright" ]; then
    exec "$folder/kubectl" "$@"
  fi
done
echo 'error: fleetwright envtest brings no kubectl, and there is none on the PATH' >&2
exit 127
`

/** `exec` keeps the process id, so that envtest's signals arrive. */
function scriptsFor(node: string, entry: string): Scripts {
  const standIn = (name: string): string =>
    `#!/bin/sh\nexec ${quoted(node)} ${quoted(entry)} ${name} "$PPID" "$@"\n`
  return {
    etcd: standIn('etcd'),
    'kube-apiserver': standIn('kube-apiserver'),
    kubectl: KUBECTL,
    '.fleetwright': '',
  }
}

/** Whoever can write to a folder above the scripts could swap them. A user's own group is taken to be private. */
function checkAncestry(folder: string): void {
  const { uid, gid, mode } = lstatSync(folder)
  const writers = OTHERS_WRITE | (gid === process.getgid?.() ? 0 : GROUP_WRITES)
  if (uid !== 0 && uid !== process.getuid?.()) throw new Error(`${folder} belongs to another user`)
  if (mode & writers && !(mode & STICKY)) throw new Error(`other users can write to ${folder}`)
  if (dirname(folder) !== folder) checkAncestry(dirname(folder))
}

function privateFolder(parent: string, name: string): string {
  const folder = join(parent, name)
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY })
  const found = lstatSync(folder)
  if (!found.isDirectory()) throw new Error(`${folder} is a link`)
  if (found.uid !== process.getuid?.()) throw new Error(`${folder} belongs to another user`)
  chmodSync(folder, OWNER_ONLY)
  return folder
}

/** Each script is swapped in whole, since a suite may be starting it. One that is right is left alone. */
function fill(folder: string, scripts: Scripts): string {
  for (const [name, text] of Object.entries(scripts)) {
    const path = join(folder, name)
    const found = lstatSync(path, { throwIfNoEntry: false })
    const isOurs = found?.isFile() && found.uid === process.getuid?.() && (found.mode & 0o777) === OWNER_ONLY
    if (isOurs && readFileSync(path, 'utf8') === text) continue
    const draft = `${path}.${randomUUID()}`
    try {
      writeFileSync(draft, text, { mode: OWNER_ONLY, flag: 'wx' })
      renameSync(draft, path)
    } finally {
      rmSync(draft, { force: true })
    }
  }
  return folder
}

function cachedFolder(cache: string, scripts: Scripts): string {
  mkdirSync(cache, { recursive: true, mode: OWNER_ONLY })
  const root = realpathSync(cache)
  checkAncestry(root)
  const digest = createHash('sha256').update(Object.values(scripts).join('\0')).digest('hex')
  return privateFolder(privateFolder(root, 'fleetwright'), `envtest-${digest.slice(0, 16)}`)
}

/**
 * A folder of scripts that run `entry` on this very Node. It is the same for every call, unless the user's
 * cache cannot be used: then it is a new temporary one, and `warn` says why.
 */
export function assetsFolder(cache: string, entry: string, warn: (line: string) => void): string {
  const scripts = scriptsFor(process.execPath, entry)
  try {
    return fill(cachedFolder(cache, scripts), scripts)
  } catch (thrown) {
    warn(
      `cannot use ${cache}: ${causeOf(thrown)}. This folder is temporary; XDG_CACHE_HOME names another cache`,
    )
    return fill(mkdtempSync(join(realpathSync(tmpdir()), 'fleetwright-envtest-')), scripts)
  }
}
