from reviewer_app.launch import main

main()
