import { isDnsLabel, isDnsSubdomain } from '../../../core/objects/text/names.js'
import {
  ANONYMOUS,
  AUTHENTICATED,
  type Account,
  type Identity,
  type ResourceAccess,
  UNAUTHENTICATED,
  accountIdentity,
} from '../contract/identity.js'

const GROUP = 'authentication.k8s.io'

function accountNamed(username: string): Account | undefined {
  const [, namespace = '', name = ''] = /^system:serviceaccount:([^:]+):([^:]+)$/.exec(username) ?? []
  return isDnsLabel(namespace) && isDnsSubdomain(name) ? { namespace, name } : undefined
}

/** What a sender must be allowed in order to act as someone, in the order in which it is checked. */
export function impersonationAccesses({ username, uid, groups, extra = {} }: Identity): ResourceAccess[] {
  const account = accountNamed(username)
  return [
    account ? { resource: 'serviceaccounts', ...account } : { resource: 'users', name: username },
    ...groups.map((name) => ({ resource: 'groups', name })),
    ...Object.entries(extra).flatMap(([subresource, values]) =>
      values.map((name) => ({ group: GROUP, resource: 'userextras', subresource, name })),
    ),
    ...(uid ? [{ group: GROUP, resource: 'uids', name: uid }] : []),
  ].map((target) => ({ verb: 'impersonate', ...target }))
}

/** The identity that was asked for, with the groups that follow from it. */
export function impersonated(asked: Identity): Identity {
  const { username, groups } = asked
  const account = groups.length === 0 && accountNamed(username)
  if (account) return { ...asked, ...accountIdentity(account) }
  const implied = username === ANONYMOUS.username ? UNAUTHENTICATED : AUTHENTICATED
  const isSaid = groups.includes(implied) || groups.includes(UNAUTHENTICATED)
  return isSaid ? asked : { ...asked, groups: [...groups, implied] }
}
