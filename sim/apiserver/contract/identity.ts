/** Who sends a request. It has the shape of Kubernetes' `UserInfo`. */
export interface Identity {
  readonly username: string
  readonly uid?: string
  readonly groups: readonly string[]
  readonly extra?: Readonly<Record<string, readonly string[]>>
}

const MASTERS = 'system:masters'
export const AUTHENTICATED = 'system:authenticated'
export const UNAUTHENTICATED = 'system:unauthenticated'

/** The sender of a request that names none. */
export const ADMINISTRATOR: Identity = { username: 'admin', uid: '1', groups: [MASTERS, AUTHENTICATED] }

export const ANONYMOUS: Identity = { username: 'system:anonymous', groups: [UNAUTHENTICATED] }

/** Whether it may do anything, whatever roles there are. */
export const isMaster = ({ groups }: Identity): boolean => groups.includes(MASTERS)

/** How a server tells users apart and what it lets them do. */
export interface AccessOptions {
  /** Starts with Kubernetes' default roles and bindings. */
  readonly defaultRoles?: boolean
  /** They are as the controller that aggregates them leaves them, so that no client has to wait for it. */
  readonly startsAggregated?: boolean
  /** `--authorization-mode=AlwaysAllow`. By default RBAC decides. */
  readonly alwaysAllow?: boolean
  /** `--service-account-issuer`; `https://kubernetes.default.svc` by default. */
  readonly issuer?: string
  /** `--api-audiences`; the issuer by default. */
  readonly audiences?: readonly string[]
  /** `--token-auth-file`: users by bearer token. */
  readonly staticTokens?: ReadonlyMap<string, Identity>
  /** Answers 401 to a bearer token that no simulated server gave out. By default it counts as no identity. */
  readonly refusesUnknownTokens?: boolean
  /** Hears what RBAC is about to be asked, and may allow it in its place. */
  readonly waives?: (identity: Identity, access: Access) => boolean
}

/** What a request asks of objects. An absent part is empty. */
export interface ResourceAccess {
  readonly verb: string
  readonly group?: string
  readonly resource?: string
  readonly subresource?: string
  readonly namespace?: string
  readonly name?: string
}

/** What RBAC is asked about: objects, or a path such as `/healthz`. */
export type Access = ResourceAccess | { readonly verb: string; readonly path: string }

export interface Account {
  readonly namespace: string
  readonly name: string
}

export const accountIdentity = ({ namespace, name }: Account): Identity => ({
  username: `system:serviceaccount:${namespace}:${name}`,
  groups: ['system:serviceaccounts', `system:serviceaccounts:${namespace}`, AUTHENTICATED],
})
