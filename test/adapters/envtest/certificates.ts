import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const LOCAL_NAMES = 'subjectAltName=DNS:localhost,IP:127.0.0.1'

/** An authority like envtest's own, which writes `NAME.crt` and `NAME.key` into a folder. */
export function authority(folder, authorityName) {
  function make(name, subject, ...flags) {
    const key = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'.split(' ')
    const files = ['-keyout', `${name}.key`, '-out', `${name}.crt`]
    execFileSync('openssl', ['req', '-x509', '-days', '1', ...key, ...files, '-subj', subject, ...flags], {
      cwd: folder,
      stdio: 'ignore',
    })
    const file = join(folder, `${name}.crt`)
    return { file, cert: readFileSync(file, 'utf8'), key: readFileSync(join(folder, `${name}.key`), 'utf8') }
  }
  const signed = ['-CA', `${authorityName}.crt`, '-CAkey', `${authorityName}.key`]
  const leaf = [...signed, '-addext', 'basicConstraints=CA:FALSE']
  return {
    ...make(authorityName, `/CN=${authorityName}`),
    server: (name, names = LOCAL_NAMES) => make(name, '/CN=localhost', ...leaf, '-addext', names),
    user: (name, ...groups) =>
      make(name, `${groups.map((group) => `/O=${group}`).join('')}/CN=${name}`, ...leaf),
  }
}
