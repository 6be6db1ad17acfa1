import { readFileSync } from 'node:fs'
import { type Fields, valueAt } from '../../../core/objects/json/fields.js'
import { KubeconfigError } from './kubeconfig.js'
import { oidcTokenOf } from './oidc.js'

/** The client keeps a token file for a minute, and keeps its trailing newline. */
function fixedTokenOf(user: Fields): unknown {
  const file = user['tokenFile'] ?? valueAt(user, 'authProvider', 'config', 'tokenFile')
  if (typeof file !== 'string') return user['token']
  try {
    const token = readFileSync(file, 'utf8').trim()
    if (token === '') throw new KubeconfigError(`the token file ${file} is empty`)
    return token
  } catch (thrown) {
    if (user['token']) return user['token']
    throw thrown
  }
}

/**
 * The user with only the way of logging in that kubectl would choose: a token file comes before a
 * token, and a plugin runs only if there is no token, password or certificate.
 */
export function withChosenLogin(user: Fields): Fields {
  const provider = user['authProvider']
  const token = fixedTokenOf(user) || (valueAt(provider, 'name') === 'oidc' && oidcTokenOf(provider))
  if (token) return { ...user, token, exec: undefined, authProvider: undefined }
  const hasCertificate = (user['certData'] || user['certFile']) && (user['keyData'] || user['keyFile'])
  return hasCertificate || user['username'] ? { ...user, exec: undefined } : user
}
