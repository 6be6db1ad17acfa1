import { valueAt } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import { KubeconfigError } from './kubeconfig.js'

const WAY_OUT =
  'Fleetwright does not refresh it. Replace auth-provider with an exec plugin, such as "kubectl oidc-login get-token" of kubelogin'

function expiryOf(token: string): Date {
  try {
    const claims = parseJson(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString())
    return new Date(Number(valueAt(claims, 'exp')) * 1000)
  } catch {
    return new Date(NaN)
  }
}

/** A refresh may use up the refresh token, and the new one could not be saved in a mounted kubeconfig. */
export function oidcTokenOf(provider: unknown): string {
  const refusal = (cause: string): Error => new KubeconfigError(`${cause}, and ${WAY_OUT}`)
  const token = valueAt(provider, 'config', 'id-token')
  if (typeof token !== 'string' || token === '') throw refusal('the oidc provider has no id-token')
  const expiry = expiryOf(token)
  if (Number.isNaN(expiry.getTime())) throw refusal('the oidc id-token is not a JWT with an expiry')
  if (expiry.getTime() <= Date.now()) throw refusal(`the oidc id-token expired at ${expiry.toISOString()}`)
  return token
}
