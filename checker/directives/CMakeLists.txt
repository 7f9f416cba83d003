add_layer(directives SOURCES Directive.cpp Expression.cpp Parser.cpp
                             Vocabulary.cpp USES support)
