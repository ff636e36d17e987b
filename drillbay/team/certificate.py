"""TLS for one run. Nobody vouches for its certificate: the invite names it."""

import hashlib
import secrets
import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from drillbay.errors import UnusableError


def fingerprint_of(certificate: bytes) -> str:
    """Of its DER."""
    return hashlib.sha256(certificate).hexdigest()


def host_context() -> tuple[ssl.SSLContext, str]:
    """With a new key, and the fingerprint of its certificate."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "drillbay")])
    span = now - timedelta(days=1), now + timedelta(days=30)
    certificate = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), *span
    ).sign(key, hashes.SHA256())
    # `ssl` takes a key only from a file. Its password never leaves this function.
    password, pem = secrets.token_hex(32).encode(), serialization.Encoding.PEM
    locked = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version, context.num_tickets = ssl.TLSVersion.TLSv1_3, 0
    try:
        with tempfile.TemporaryDirectory(prefix="drillbay-") as folder:
            path = Path(folder) / "run.pem"
            path.write_bytes(locked + certificate.public_bytes(pem))
            context.load_cert_chain(path, password=password)
    except OSError as error:
        raise UnusableError(
            f"The run's certificate cannot be made in the temporary folder: {error}. "
            "Free some space there."
        ) from error
    return context, fingerprint_of(certificate.public_bytes(serialization.Encoding.DER))


def guest_context() -> ssl.SSLContext:
    """It accepts any certificate. Compare the fingerprint before sending anything."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
