import { readFileSync, statSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import type { Cluster, Context, User } from '@kubernetes/client-node'
import * as E from 'fp-ts/lib/Either.js'
import { parseDocuments, slipNamedIn } from '../../../core/documents/documents.js'
import { type Fields, isFields, itemsAt, valueAt } from '../../../core/objects/json/fields.js'
import { causeOf } from '../../files/file-error.js'
import { readText } from '../../files/text.js'

const EXEC_EXTENSION = 'client.authentication.k8s.io/exec'

/** In the client's shapes, with the keys added that the client's own reader drops. */
export interface KubeconfigEntries {
  readonly clusters: readonly Cluster[]
  readonly users: readonly User[]
  readonly contexts: readonly Context[]
}

const TEXT = { type: 'string' }
const TEXTS = { items: TEXT }
const NOT_TEXT = {}
const textsBut = (properties: Fields = {}): Fields => ({ additionalProperties: TEXT, properties })
const entries = (key: string, properties?: Fields): Fields => ({
  items: textsBut({ [key]: textsBut(properties) }),
})

/** Says only where `no` and `0123` are text. */
const SCHEMA = textsBut({
  clusters: entries('cluster', { 'insecure-skip-tls-verify': NOT_TEXT, 'disable-compression': NOT_TEXT }),
  contexts: entries('context'),
  users: entries('user', {
    'as-groups': TEXTS,
    'as-user-extra': { additionalProperties: TEXTS },
    exec: textsBut({ provideClusterInfo: NOT_TEXT, args: TEXTS, env: { items: textsBut() } }),
  }),
})

/** Empty text counts as absent, as it does in Go. */
function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = valueAt(value, ...path)
  return typeof found === 'string' && found !== '' ? found : undefined
}

function pathAt(value: unknown, key: string, folder: string): string | undefined {
  const path = textAt(value, key)
  return path && resolve(folder, path)
}

const clusterOf = (cluster: unknown, folder: string) => ({
  server: textAt(cluster, 'server') ?? '',
  caData: textAt(cluster, 'certificate-authority-data'),
  caFile: pathAt(cluster, 'certificate-authority', folder),
  skipTLSVerify: valueAt(cluster, 'insecure-skip-tls-verify') === true,
  tlsServerName: textAt(cluster, 'tls-server-name'),
  proxyUrl: textAt(cluster, 'proxy-url'),
  disableCompression: valueAt(cluster, 'disable-compression') === true,
  pluginConfig: valueAt(
    itemsAt(cluster, 'extensions').find((each) => valueAt(each, 'name') === EXEC_EXTENSION),
    'extension',
  ),
})

/** A bare command is looked up in PATH, and any other starts at the kubeconfig. */
function execOf(exec: unknown, folder: string): unknown {
  const command = textAt(exec, 'command')
  return command && basename(command) !== command
    ? { ...(exec as Fields), command: resolve(folder, command) }
    : exec
}

const userOf = (user: unknown, folder: string) => ({
  certData: textAt(user, 'client-certificate-data'),
  certFile: pathAt(user, 'client-certificate', folder),
  keyData: textAt(user, 'client-key-data'),
  keyFile: pathAt(user, 'client-key', folder),
  token: textAt(user, 'token'),
  // `token-file` is the client's own spelling, with its own rules.
  tokenFile:
    pathAt(user, 'tokenFile', folder) ??
    (textAt(user, 'token') ? undefined : pathAt(user, 'token-file', '.')),
  username: textAt(user, 'username'),
  password: textAt(user, 'password') ?? '',
  exec: execOf(valueAt(user, 'exec'), folder),
  authProvider: valueAt(user, 'auth-provider'),
  // Unchecked here, and refused when used: dropping one would give the user's own rights.
  impersonateUser: valueAt(user, 'as') as string | undefined,
  impersonateUid: valueAt(user, 'as-uid'),
  impersonateGroups: valueAt(user, 'as-groups'),
  impersonateExtra: valueAt(user, 'as-user-extra'),
})

const contextOf = (context: unknown) => ({
  cluster: textAt(context, 'cluster') ?? '',
  user: textAt(context, 'user') ?? '',
  namespace: textAt(context, 'namespace'),
})

/** A pipe can be read only once, and a kubeconfig is read for each cluster and each refresh. */
const pipes = new Map<string, string>()

function textOf(file: string): string {
  const stats = statSync(file)
  // UTF-16 is read as such, but a stray byte in a comment is no reason to refuse a file.
  if (stats.isFile())
    return E.getOrElse(() => readFileSync(file, 'utf8'))(E.tryCatch(() => readText(file), causeOf))
  const text = pipes.get(file) ?? readText(file)
  pipes.set(file, text)
  return text
}

/** An entry may be incomplete, which matters only once it is used. A cause quotes nothing of the file. */
export function readKubeconfig(file: string): E.Either<string, KubeconfigEntries> {
  const text = E.tryCatch(
    () => textOf(file),
    (thrown) => (valueAt(thrown, 'code') === 'ENOENT' ? 'there is no such file' : causeOf(thrown)),
  )
  if (E.isLeft(text)) return text
  const documents = parseDocuments({ file, text: text.right }, { duplicateKeys: 'last', schema: SCHEMA })
  if (E.isLeft(documents)) {
    const { position, message = '' } = documents.left.problems[0] ?? {}
    // The parser's own words may quote a token.
    const slip = slipNamedIn(message)
    return E.left(`it is not valid YAML at line ${position?.line ?? 1}${slip ? `: ${slip}` : ''}`)
  }
  const root = documents.right[0]?.value ?? {}
  if (!isFields(root)) return E.left('it is not a kubeconfig')
  const named = <A>(key: string, read: (entry: unknown, folder: string) => A): (A & { name: string })[] =>
    itemsAt(root, `${key}s`).flatMap((item) => {
      const name = textAt(item, 'name')
      return name ? [{ name, ...read(valueAt(item, key), dirname(file)) }] : []
    })
  return E.right({
    clusters: named('cluster', clusterOf),
    users: named('user', userOf),
    contexts: named('context', contextOf),
  })
}
