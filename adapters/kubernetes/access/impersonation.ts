import { type Codec, listOf, mapOf, text } from '../../../core/objects/codecs.js'
import type { Fields } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'
import { type Access, KubeconfigError, type KubeConfigLike } from './kubeconfig.js'

/** Node sends each character of a header as one byte, and the server reads UTF-8. */
const asBytes = (value: string): string => Buffer.from(value).toString('latin1')

const escapeKey = (key: string): string =>
  asBytes(key).replace(
    /[^\w!#$&'*+.^`|~-]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`,
  )

function checked<A>(value: unknown, codec: Codec<A>, objection: string): A | undefined {
  if (value === undefined || value === null || value === '') return undefined
  if (codec.is(value)) return value
  throw new KubeconfigError(objection)
}

/** The headers for `as`, `as-uid`, `as-groups` and `as-user-extra`, each with a line for each value. */
export function impersonationHeaders(user: Fields): Record<string, string[]> {
  const name = checked(user['impersonateUser'], text, 'as must be a name')
  const uid = checked(user['impersonateUid'], text, 'as-uid must be text')
  const groups = checked(user['impersonateGroups'], listOf(text), 'as-groups must be a list of names')
  const extra = checked(user['impersonateExtra'], mapOf(listOf(text)), 'as-user-extra must map keys to lists')
  const headers: Record<string, string[]> = {}
  const add = (header: string, values: readonly string[] = []): void => {
    for (const value of values) (headers[`impersonate-${header}`.toLowerCase()] ??= []).push(asBytes(value))
  }
  if (uid) add('uid', [uid])
  add('group', groups)
  for (const [key, values] of Object.entries(extra ?? {})) add(`extra-${escapeKey(key)}`, values)
  if (name) add('user', [name])
  else if (Object.keys(headers).length > 0)
    throw new KubeconfigError('as-uid, as-groups and as-user-extra need as, the user to act as')
  return headers
}

/** The same cluster and credentials, acting as another user in place of whomever the kubeconfig names. */
export const actingAs =
  (access: Access, username: string): Access =>
  () => {
    const config = access()
    const user = { name: 'anonymous', ...config.getCurrentUser() }
    const acting = {
      ...omit(user, ['impersonateUid', 'impersonateGroups', 'impersonateExtra']),
      impersonateUser: username,
    }
    return Object.create(config, { getCurrentUser: { value: () => acting } }) as KubeConfigLike
  }
