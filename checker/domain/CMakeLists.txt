add_layer(
  domain
  SOURCES Addresses.cpp
          Box.cpp Conditions.cpp Extent.cpp Families.cpp
          PersistentMap.cpp Polynomial.cpp Store.cpp Substitution.cpp
          TermDigest.cpp Terms.cpp Turns.cpp Values.cpp
  USES ir)
# Most of the executor's time goes into calls among these files.
set_target_properties(domain PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
