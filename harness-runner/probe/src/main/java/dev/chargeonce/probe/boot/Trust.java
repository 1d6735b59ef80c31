package dev.chargeonce.probe.boot;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the run's authority to each of the JDK's trust managers as it is made, whatever store that has. */
public final class Trust {
    private static volatile @Nullable String authority;

    private Trust() {}

    /** It is parsed only when needed, as most services never use TLS. */
    static void add(String certificateInBase64) {
        authority = certificateInBase64;
    }

    public static @Nullable Collection<X509Certificate> widen(@Nullable Collection<X509Certificate> trusted)
            throws GeneralSecurityException {
        String added = authority;
        if (added == null) {
            return trusted;
        }
        Set<X509Certificate> all = trusted == null ? new HashSet<>() : new HashSet<>(trusted);
        all.add(parse(added));
        return all;
    }

    public static PKIXBuilderParameters widen(PKIXBuilderParameters parameters) throws GeneralSecurityException {
        String added = authority;
        if (added == null) {
            return parameters;
        }
        Set<TrustAnchor> all = new HashSet<>(parameters.getTrustAnchors());
        all.add(new TrustAnchor(parse(added), null));
        PKIXBuilderParameters copy = (PKIXBuilderParameters) parameters.clone();
        copy.setTrustAnchors(all);
        return copy;
    }

    private static X509Certificate parse(String base64) throws GeneralSecurityException {
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(
                        new ByteArrayInputStream(Base64.getDecoder().decode(base64)));
    }
}
