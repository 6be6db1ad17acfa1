import type { AccessOptions, Identity } from '../../sim/apiserver/contract/identity.js'
import { type Flags, readFlagFile } from './flags.js'

const FIELD = /(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g

/** Each line is `token,user,uid` and may end in `,"group,group"`. */
function tokensIn(text: string): ReadonlyMap<string, Identity> {
  const lines = text.split(/\r?\n/).filter(Boolean)
  return new Map(
    lines.map((line, index) => {
      const fields = Array.from(line.matchAll(FIELD), (match) => match[1]?.replaceAll('""', '"') ?? match[2])
      const [token, username, uid, groups] = fields
      if (!token || !username || uid === undefined)
        throw new Error(`--token-auth-file: entry ${index + 1} needs a token, a user and a uid`)
      return [
        token,
        { username, uid, groups: [...(groups ? groups.split(',') : []), 'system:authenticated'] },
      ]
    }),
  )
}

export function accessOf(flags: Flags, ignore: (what: string) => void): AccessOptions {
  const modes = flags.list('authorization-mode')
  const unknown = modes.filter((mode) => mode !== 'RBAC' && mode !== 'AlwaysAllow')
  if (unknown.length > 0) ignore(`--authorization-mode=${unknown.join()}: RBAC decides`)
  const audiences = flags.list('api-audiences')
  const tokenFile = flags.text('token-auth-file')
  return {
    defaultRoles: modes.includes('RBAC'),
    alwaysAllow: modes.length === 0 || modes.includes('AlwaysAllow'),
    issuer: flags.all('service-account-issuer')[0],
    audiences: audiences.length > 0 ? audiences : undefined,
    staticTokens: tokenFile ? tokensIn(readFlagFile('token-auth-file', tokenFile)) : undefined,
    refusesUnknownTokens: true,
  }
}
