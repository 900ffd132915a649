kiln_layer(kiln_import_sound USES kiln_import kiln_media kiln_trust
           PACKAGES sndfile libebur128 samplerate vorbisenc)
