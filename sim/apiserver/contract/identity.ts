/** Who sends a request. It has the shape of Kubernetes' `UserInfo`. */
export interface Identity {
  readonly username: string
  readonly uid?: string
  readonly groups: readonly string[]
  readonly extra?: Readonly<Record<string, readonly string[]>>
}

export const MASTERS = 'system:masters'
export const AUTHENTICATED = 'system:authenticated'

/** The sender of a request that names none. */
export const ADMINISTRATOR: Identity = { username: 'admin', uid: '1', groups: [MASTERS, AUTHENTICATED] }

/** How a server tells users apart and what it lets them do. Each option follows a flag of kube-apiserver. */
export interface AccessOptions {
  /** Starts with Kubernetes' default roles and bindings. They are not aggregated: a controller does that. */
  readonly defaultRoles?: boolean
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
}
